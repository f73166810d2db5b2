//! The guns on a body's parts.

use bevy::prelude::*;

use super::state::{Body, Growth};
use crate::{
    game::{Boss, Content, FIELD, Run, Ship, enemy::POINT_BLANK},
    pattern::Scripts,
};

/// A gun opens fire in one tick of this many, and neighbours take turns.
const STAGGER_TICKS: u32 = 90;

pub(super) fn fire(
    mut body: ResMut<Body>,
    mut scripts: ResMut<Scripts>,
    (boss, ship): (Single<&Boss>, Res<Ship>),
    (content, run): (Res<Content>, Res<Run>),
) {
    let Body { blueprint, parts, age, .. } = &mut *body;
    for (index, (part, state)) in (0..).zip(blueprint.parts.iter().zip(parts)) {
        let Some((pattern, muzzle)) = &part.gun else { continue };
        let at = state.pose.place(*muzzle);
        let is_clear = FIELD.contains(at) && at.distance(ship.position) > POINT_BLANK;
        let may_fire = is_clear
            && state.growth == Growth::Whole
            && boss.attack_name.is_some()
            && run.is_live();
        match state.emitter.filter(|&emitter| scripts.is_running(emitter)) {
            Some(emitter) if may_fire => scripts.move_emitter(emitter, at),
            Some(emitter) => scripts.stop(emitter),
            None if may_fire && (*age + 37 * index).is_multiple_of(STAGGER_TICKS) => {
                let emitter = scripts.start(
                    content.pattern(pattern),
                    at,
                    run.rank.into(),
                    run.key().child(index),
                );
                state.emitter = Some(emitter);
                if state.pose.is_mirrored() {
                    scripts.mirror(emitter);
                }
            }
            None => {}
        }
    }
}
