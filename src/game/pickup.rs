//! Pickups: rows that rise, fall, and fly to the ship once they are attracted to it.

use bevy::prelude::*;

use super::{Arena, FIELD, GameEvent, Phase, Run, Ship, arena::MARGIN};
use crate::bullets::{Key, Shape, Style, TableCommands, Tint, projectile};

/// A ship above this height draws in every pickup.
pub(super) const COLLECT_LINE: f32 = FIELD.max.y - 150.0;
pub(super) const POWER_PER_PICKUP: u32 = 4;
const MAGNET_RADIUS: f32 = 56.0;
const COLLECT_RADIUS: f32 = 16.0;
const ATTRACTED_SPEED: f32 = 9.0;
const FALL_SPEED: f32 = 1.9;
const GRAVITY: f32 = 0.06;

projectile! {
    /// Its style's tag is its [`PickupKind`].
    pub(crate) struct Pickup in PickupColumns {
        /// 1 once it is on its way to the ship.
        attracted: u32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PickupKind {
    Power,
    Point,
    Bomb,
}

impl PickupKind {
    const ALL: [Self; 3] = [Self::Power, Self::Point, Self::Bomb];

    fn look(self) -> Style {
        let look = match self {
            Self::Power => Style::new(Shape::Square, Tint::Orange, 5.0),
            Self::Point => Style::new(Shape::Square, Tint::Blue, 4.5),
            Self::Bomb => Style::new(Shape::Cross, Tint::Green, 10.0),
        };
        look.with_tag(self as u8)
    }
}

/// Throws `count` pickups up from `at`.
pub(super) fn scatter(
    pickups: &mut TableCommands<Pickup>,
    kind: PickupKind,
    count: u32,
    at: Vec2,
    key: Key,
) {
    let spread = (count as f32).sqrt() * 0.9;
    for key in (0..count).map(|index| key.child(kind as u32).child(index)) {
        let velocity = Vec2::new(key.signed() * spread, 1.2 + key.child(1).fraction() * 1.8);
        pickups.spawn(Pickup::new(pickups.now(), at, velocity, kind.look()));
    }
}

pub(super) fn sweep_pickups(
    mut pickups: TableCommands<Pickup>,
    ship: Res<Ship>,
    mut run: ResMut<Run>,
    arena: Res<Arena>,
    mut events: EventWriter<GameEvent>,
) {
    let collecting = ship.is_flying() && run.is_live();
    // A scrolling arena has no top to fly to.
    let attracts_all =
        ship.position.y > COLLECT_LINE || arena.scrolls() || run.phase == Phase::Results;
    pickups.visit(|mut row| {
        let pickup = row.get();
        let to_ship = ship.position - pickup.position();
        let attracted = collecting
            && (pickup.attracted == 1 || attracts_all || to_ship.length() < MAGNET_RADIUS);
        let velocity = match attracted {
            true => to_ship.clamp_length_max(ATTRACTED_SPEED),
            false => Vec2::new(pickup.vx * 0.96, (pickup.vy - GRAVITY).clamp(-FALL_SPEED, 3.0)),
        };
        row.set(Pickup { attracted: attracted.into(), ..pickup.with_velocity(velocity) });
    });

    let hand = ship.circle(COLLECT_RADIUS);
    let mut bounds = arena.view.inflate(MARGIN);
    bounds.max.y += 150.0;
    let mut taken = [0_u32; PickupKind::ALL.len()];
    pickups.sweep(bounds, if collecting { hand.reach() } else { Rect::EMPTY }, |row| {
        let pickup = row.get();
        if pickup.touches(&hand) {
            let kind = PickupKind::ALL[usize::from(pickup.style.tag())];
            taken[kind as usize] += 1;
            events.write(GameEvent::Pickup);
            row.despawn();
        }
    });

    let ([power, points, bombs], level) = (taken, run.power_level());
    let needed = (Run::MAX_POWER - run.power).div_ceil(POWER_PER_PICKUP);
    let spare = power.saturating_sub(needed);
    run.power = (run.power + power * POWER_PER_PICKUP).min(Run::MAX_POWER);
    run.score += u64::from(points) * run.item_value + u64::from(spare) * run.item_value / 4;
    run.bombs = (run.bombs + bombs).min(Run::MAX_STOCK);
    if run.power_level() > level {
        events.write(GameEvent::PowerUp);
    }
}
