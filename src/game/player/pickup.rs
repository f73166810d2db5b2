//! Pickups: rows that rise, fall, and fly to the ship once they are attracted to it.

use std::iter::zip;

use bevy::prelude::*;

use crate::{
    bullets::{Key, Shape, Style, TableCommands, Tint},
    game::{
        Arena, FIELD, GameEvent, Phase, Run, Ship, Stock, arena::MARGIN,
        scoring::points::ScoreEvent,
    },
    projectile,
};

/// A ship above this height draws in every pickup.
pub(crate) const COLLECT_LINE: f32 = FIELD.max.y - 150.0;
pub(crate) const POWER_PER_PICKUP: u32 = 4;
const MAGNET_RADIUS: f32 = 56.0;
const COLLECT_RADIUS: f32 = 16.0;
const ATTRACTED_SPEED: f32 = 9.0;
const FALL_SPEED: f32 = 1.9;
const GRAVITY: f32 = 0.06;

projectile! {
    /// An item that the ship can collect. Its style's tag is its [`PickupKind`].
    pub(crate) struct Pickup in PickupColumns {
        /// 1 once it is on its way to the ship.
        attracted: u32,
    }
}

impl Pickup {
    pub fn kind(&self) -> PickupKind {
        PickupKind::ALL[usize::from(self.style.tag())]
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
pub(crate) fn scatter(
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

fn is_collecting(ship: &Ship, run: &Run) -> bool {
    ship.is_flying() && run.is_live()
}

/// Sets each pickup's velocity: towards the ship if it is attracted, and otherwise falling.
pub(super) fn steer_pickups(
    mut pickups: TableCommands<Pickup>,
    ship: Res<Ship>,
    run: Res<Run>,
    arena: Res<Arena>,
) {
    let collecting = is_collecting(&ship, &run);
    // A scrolling arena has no top to fly to.
    let attracts_all = ship.position.y > COLLECT_LINE
        || !arena.is_field()
        || run.phase == Phase::Results
        || run.is_aftermath;
    let columns = pickups.columns_mut();
    let (positions, velocities) = (zip(&*columns.x, &*columns.y), zip(columns.vx, columns.vy));
    for (((&x, &y), (vx, vy)), attracted) in zip(positions, velocities).zip(columns.attracted) {
        let to_ship = ship.position - Vec2::new(x, y);
        if collecting && (*attracted == 1 || attracts_all || to_ship.length() < MAGNET_RADIUS) {
            (*vx, *vy) = to_ship.clamp_length_max(ATTRACTED_SPEED).into();
            *attracted = 1;
        } else {
            (*vx, *vy) = (*vx * 0.96, (*vy - GRAVITY).clamp(-FALL_SPEED, 3.0));
            *attracted = 0;
        }
    }
}

pub(super) fn sweep_pickups(
    mut pickups: TableCommands<Pickup>,
    ship: Res<Ship>,
    run: Res<Run>,
    arena: Res<Arena>,
    mut stock: ResMut<Stock>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let collector = ship.circle(COLLECT_RADIUS);
    let watch = if is_collecting(&ship, &run) { collector.reach() } else { Rect::EMPTY };
    let mut bounds = arena.view.inflate(MARGIN);
    bounds.max.y += 150.0;
    let mut taken = [0_u32; PickupKind::ALL.len()];
    pickups.sweep(bounds, watch, |row| {
        if row.touches(&collector) {
            taken[row.get().kind() as usize] += 1;
            events.write(GameEvent::Pickup);
            row.despawn();
        }
    });

    let ([power, points, bombs], level) = (taken, stock.power_level());
    let needed = (Stock::MAX_POWER - stock.power).div_ceil(POWER_PER_PICKUP);
    scored.write(ScoreEvent::Collected { points, spare_power: power.saturating_sub(needed) });
    stock.power = (stock.power + power * POWER_PER_PICKUP).min(Stock::MAX_POWER);
    stock.bombs = (stock.bombs + bombs).min(Stock::MAX_HELD);
    if stock.power_level() > level {
        events.write(GameEvent::PowerUp);
    }
}
