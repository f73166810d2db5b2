//! The ship's shots, and what they strike.

use bevy::prelude::*;

use super::{Arena, GameEvent, Hull, Ship, Stock, TickInput, scoring::ScoreEvent};
use crate::bullets::{
    Contact, Hit, Shape, Shot, Style, TableCommands, Target, Targets, Tint, heading,
};

pub(super) const RELOAD_TICKS: u32 = 4;
const SHOT_SPEED: f32 = 14.0;
const SHOT_LOOK: Style = Style::new(Shape::Needle, Tint::Cyan, 9.0);
/// The one layer of targets.
const HULLS: u32 = 1;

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

/// A hull out of view cannot be struck.
pub(super) fn place_targets(
    mut hulls: Query<(&Hull, &mut Target, &mut Transform)>,
    arena: Res<Arena>,
) {
    for (hull, mut target, mut transform) in &mut hulls {
        transform.translation = hull.position.extend(0.0);
        target.move_from(hull.previous);
        target.radius = hull.radius;
        target.layers = if arena.view.contains(hull.position) { HULLS } else { 0 };
        // A shot that touches two hulls always strikes the same one.
        target.order = bytemuck::cast(hull.key);
    }
}

pub(super) fn sweep_shots(
    mut shots: TableCommands<Shot>,
    mut hulls: Targets<Shot>,
    arena: Res<Arena>,
) {
    let (center, half) = (arena.view.center(), arena.view.half_size());
    shots.sweep_targets(arena.view.inflate(SHOT_SPEED), &mut hulls, |shot| {
        let was_in_view = ((shot.position() - center).abs() - shot.velocity().abs()).cmple(half);
        Contact::Stop(if was_in_view.all() { HULLS } else { 0 })
    });
}

pub(super) fn wound_hulls(
    mut hits: ResMut<Events<Hit<Shot>>>,
    mut hulls: Query<&mut Hull>,
    (mut events, mut scored): (EventWriter<GameEvent>, EventWriter<ScoreEvent>),
) {
    for hit in hits.drain() {
        if let Ok(mut hull) = hulls.get_mut(hit.target) {
            hull.wound(1);
            scored.write(ScoreEvent::Struck);
            events.write(GameEvent::Struck { at: hit.bullet.position() });
        }
    }
}
