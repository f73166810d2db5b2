//! The ship's shots, and what they strike.

use bevy::prelude::*;

use super::{Arena, GameEvent, Hull, Ship, Stock, TickInput, scoring::ScoreEvent};
use crate::bullets::{Grid, Hitbox, Shape, Shot, Style, TableCommands, Tint, heading};

pub(super) const RELOAD_TICKS: u32 = 4;
const SHOT_SPEED: f32 = 14.0;
const SHOT_LOOK: Style = Style::new(Shape::Needle, Tint::Cyan, 9.0);
const CELL_SIZE: f32 = 40.0;

pub(super) fn fire(
    input: Res<TickInput>,
    mut ship: ResMut<Ship>,
    stock: Res<Stock>,
    mut shots: TableCommands<Shot>,
    mut events: EventWriter<GameEvent>,
) {
    ship.reload = ship.reload.saturating_sub(1);
    if !input.has(TickInput::FIRE) || ship.reload > 0 || !ship.is_flying() {
        return;
    }
    ship.reload = RELOAD_TICKS;
    events.write(GameEvent::Fired);
    // Between neighbouring streams: units at the muzzle, and radians.
    let (gap, spread) = if ship.focused { (6.0, 0.004) } else { (9.0, 0.055) };
    let level = stock.power_level();
    for stream in 0..=level {
        let side = stream as f32 - level as f32 / 2.0;
        let muzzle = ship.position + Vec2::new(side * gap, 12.0);
        let velocity = heading(-side * spread).perp() * SHOT_SPEED;
        shots.spawn(Shot::new(shots.now(), muzzle, velocity, SHOT_LOOK));
    }
}

/// Kept between ticks for its allocations.
#[derive(Default)]
pub(super) struct Targets {
    hulls: Vec<(Entity, Hitbox)>,
    /// For each hull, where a shot that has crossed it can have come to rest.
    reaches: Vec<Rect>,
    grid: Grid,
}

pub(super) fn sweep_shots(
    mut shots: TableCommands<Shot>,
    mut hulls: Query<(Entity, &mut Hull)>,
    arena: Res<Arena>,
    (mut events, mut scored): (EventWriter<GameEvent>, EventWriter<ScoreEvent>),
    mut targets: Local<Targets>,
) {
    let Targets { hulls: listed, reaches, grid } = &mut *targets;
    listed.clear();
    // Sorted by key, so that a shot which touches two hulls always strikes the same one.
    let sorted = hulls.iter().sort_by_key::<&Hull, _>(|hull| hull.key);
    let in_view = sorted.filter(|(_, hull)| arena.view.contains(hull.position));
    listed.extend(in_view.map(|(entity, hull)| (entity, hull.hitbox())));
    reaches.clear();
    reaches.extend(listed.iter().map(|(_, hitbox)| {
        let margin = hitbox.radius + SHOT_SPEED + SHOT_LOOK.radius();
        Rect::from_corners(hitbox.from, hitbox.to).inflate(margin)
    }));
    grid.rebuild(arena.view, CELL_SIZE, reaches);

    shots.sweep(arena.view.inflate(SHOT_SPEED), arena.view, |row| {
        let shot = row.get();
        let mut near = grid.near(shot.position()).map(|index| listed[index]);
        let struck = near.find(|(_, hitbox)| shot.touches(hitbox));
        if let Some((_, mut hull)) = struck.and_then(|(entity, _)| hulls.get_mut(entity).ok()) {
            hull.wound(1);
            scored.write(ScoreEvent::Struck);
            events.write(GameEvent::Struck { at: shot.position() });
            row.despawn();
        }
    });
}
