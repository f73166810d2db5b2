//! The Pointer Chaser's chains: a tagged head drags links, each of which knows only the one before.

use bevy::prelude::*;

use super::{
    overflow::Overflow,
    state::{BehaviourState, TAGGED},
};
use crate::{
    bullets::{Bullet, BulletCommands, Id, Shape, Style, Tint},
    game::{Run, tables::tag::role},
};

const LINK_LENGTH: f32 = 13.0;
/// The speed of a link that has nothing left to follow.
const LOOSE_SPEED: f32 = 2.2;

pub(super) fn follow_links(
    mut bullets: BulletCommands,
    mut state: ResMut<BehaviourState>,
    mut overflow: Overflow,
    run: Res<Run>,
) {
    state.chains.retain_mut(|chain| {
        chain.retain(|&link| bullets.contains(link));
        pull(chain, &mut bullets);
        !chain.is_empty()
    });

    let (now, mut heads) = (bullets.now(), Vec::new());
    bullets.visit(|mut row| {
        let head = row.get();
        if role(head.style) == TAGGED && head.age(now) == 1 {
            heads.push((row.id(), head));
        }
    });
    let length = 20 + (24.0 * run.rank) as u32;
    overflow.prepare(&mut state, &bullets, "bullets", &mut heads, length as usize, |it| it.1);
    for (id, head) in heads {
        let links = (0..length).filter_map(|index| {
            let tint = if index % 4 == 3 { Tint::White } else { head.style.tint() };
            let style = Style::new(Shape::Arrow, tint, 6.5);
            let link = Bullet::new(now, head.position(), Vec2::ZERO, style);
            bullets.spawn_tracked(Bullet { key: head.key.child(index), ..link })
        });
        state.chains.push([id].into_iter().chain(links).collect());
    }
}

fn pull(chain: &[Id], bullets: &mut BulletCommands) {
    let mut ahead: Option<Vec2> = None;
    for &id in chain {
        let Some(link) = bullets.get(id) else { continue };
        let velocity = match ahead {
            None if role(link.style) == TAGGED => link.velocity(),
            None => link.velocity().normalize_or(Vec2::NEG_Y) * LOOSE_SPEED,
            Some(ahead) => {
                let gap = ahead - link.position();
                (gap - gap.clamp_length_max(LINK_LENGTH)).clamp_length_max(2.0 * LOOSE_SPEED)
            }
        };
        bullets.set_velocity(id, velocity);
        ahead = Some(link.position() + velocity);
    }
}
