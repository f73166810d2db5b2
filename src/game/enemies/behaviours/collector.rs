//! The Garbage Collector's passes over the heap, which is every tagged bullet.

use bevy::prelude::*;

use super::state::{BehaviourState, TAGGED};
use crate::{
    bullets::{Bullet, BulletCommands, Shape, Style, Tint},
    game::{
        FIELD, Ship,
        tables::tag::{recast, repaint, role},
    },
};

/// Ticks from one collection to the next. The patterns keep the same time.
pub(crate) const CYCLE: u32 = 420;
/// The tick of the cycle at which a collection begins.
pub(crate) const COLLECT: u32 = 270;
/// The role of a bullet that a collection has stopped, marked or moved.
const HELD: u8 = 2;

/// A stopped bullet keeps this much of its velocity, and with it the direction that it faces.
const STOPPED: f32 = 1.0 / 64.0;
/// Six doublings, this many ticks apart, bring a stopped bullet back to full speed.
const THAW_STEP: u32 = 8;

/// Every tagged bullet stops where it is, which makes a maze, and later flies on.
pub(super) fn stop_the_world(mut bullets: BulletCommands, state: Res<BehaviourState>) {
    let time = state.age % CYCLE;
    let until_end = CYCLE - 1 - time;
    let (from, factor, tint, to) = match until_end {
        _ if time == COLLECT => (TAGGED, STOPPED, Tint::White, HELD),
        0 => (HELD, 2.0, Tint::Blue, TAGGED),
        _ if until_end < 6 * THAW_STEP && until_end.is_multiple_of(THAW_STEP) => {
            (HELD, 2.0, Tint::Cyan, HELD)
        }
        _ => return,
    };
    bullets.visit(|mut row| {
        let bullet = row.get();
        if role(bullet.style) == from {
            let style = repaint(bullet.style, tint, to);
            row.set(Bullet { style, ..bullet.with_velocity(bullet.velocity() * factor) });
        }
    });
}

/// One line runs down the field and marks the live bullets. A second frees the rest, and throws
/// the marked at the ship.
pub(super) fn mark_and_sweep(
    mut bullets: BulletCommands,
    state: Res<BehaviourState>,
    ship: Res<Ship>,
) {
    const LINE_SPEED: f32 = 7.0;
    const SWEEP_LAG: f32 = 60.0 * LINE_SPEED;
    /// A marked bullet nearer than this to the ship, or below it, is freed instead.
    const SAFE_DISTANCE: f32 = 150.0;
    let Some(time) = (state.age % CYCLE).checked_sub(COLLECT) else { return };
    let marking_line = FIELD.max.y - time as f32 * LINE_SPEED;
    bullets.visit(|mut row| {
        let bullet = row.get();
        let (behind, to_ship) = (bullet.y - marking_line, ship.position - bullet.position());
        match role(bullet.style) {
            TAGGED if behind > SWEEP_LAG => row.despawn(),
            TAGGED if behind > 0.0 && bullet.key.below(5) == 0 => {
                let style = recast(bullet.style, Style::new(Shape::Cross, Tint::Red, 7.0), HELD);
                row.set(Bullet { style, ..bullet.with_velocity(bullet.velocity() * STOPPED) });
            }
            HELD if behind > SWEEP_LAG && to_ship.y > -SAFE_DISTANCE => row.despawn(),
            HELD if behind > SWEEP_LAG => {
                let style = recast(bullet.style, Style::new(Shape::Arrow, Tint::Red, 6.0), 0);
                row.set(Bullet { style, ..bullet.with_velocity(to_ship.normalize() * 2.6) });
            }
            _ => {}
        }
    });
}

/// The scattered heap slides together into solid columns, which then drop.
pub(super) fn compact(mut bullets: BulletCommands, state: Res<BehaviourState>) {
    const COLUMN_PITCH: f32 = 120.0;
    const SLIDE_TICKS: u32 = 90;
    /// The share of its distance from the column's middle that a bullet gives up.
    const SQUEEZE: f32 = 0.8;
    let time = state.age % CYCLE;
    // The columns stand where the gaps were in the last cycle.
    let offset = (state.age / CYCLE % 2) as f32 * COLUMN_PITCH / 2.0;
    if time != COLLECT && time != COLLECT + SLIDE_TICKS {
        return;
    }
    bullets.visit(|mut row| {
        let bullet = row.get();
        let (velocity, tint, to) = match role(bullet.style) {
            TAGGED if time == COLLECT => {
                let middle = ((bullet.x - offset) / COLUMN_PITCH).round() * COLUMN_PITCH + offset;
                (Vec2::X * (middle - bullet.x) * SQUEEZE / SLIDE_TICKS as f32, Tint::Yellow, HELD)
            }
            HELD => (Vec2::NEG_Y * 2.4, Tint::Orange, 0),
            _ => return,
        };
        row.set(Bullet {
            style: repaint(bullet.style, tint, to),
            ..bullet.with_velocity(velocity)
        });
    });
}
