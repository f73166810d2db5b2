//! The guns on a body's parts.

use bevy::prelude::*;

use super::state::{Body, Growth};
use crate::{
    game::{
        Boss, FIELD, Run, Ship,
        enemies::{enemy::POINT_BLANK, patterns::Patterns},
    },
    pattern::Scripts,
};

/// A gun opens fire in one tick of this many, and neighbours take turns.
const STAGGER_TICKS: u32 = 90;

/// An entity that exists while the part with this index is firing.
#[derive(Component, Clone)]
pub(crate) struct Gun(u32);

pub(super) fn fire(
    mut commands: Commands,
    mut guns: Query<(Entity, &Gun, &mut Transform)>,
    body: Res<Body>,
    scripts: Res<Scripts>,
    patterns: Res<Patterns>,
    boss: Single<&Boss>,
    ship: Res<Ship>,
    run: Res<Run>,
) {
    for (index, (part, state)) in (0..).zip(body.blueprint.parts.iter().zip(&body.parts)) {
        let Some((pattern, muzzle)) = &part.gun else { continue };
        let at = state.pose.place(*muzzle);
        let is_clear = FIELD.contains(at) && at.distance(ship.position) > POINT_BLANK;
        let may_fire = is_clear
            && state.growth == Growth::Whole
            && boss.attack_name.is_some()
            && run.is_live();
        let place = Transform::from_translation(at.extend(0.0));
        if let Some((entity, _, mut transform)) = guns.iter_mut().find(|(_, gun, _)| gun.0 == index)
        {
            if may_fire && scripts.is_firing(entity) {
                *transform = place;
                continue;
            }
            commands.entity(entity).despawn();
        }
        if may_fire && (body.age + 37 * index).is_multiple_of(STAGGER_TICKS) {
            let (key, is_mirrored) = (run.key().child(index), state.pose.is_mirrored());
            commands.spawn((Gun(index), place, patterns.emitter(pattern, &run, key, is_mirrored)));
        }
    }
}
