//! The ship's shots, and what they strike.

use bevy::prelude::*;

use super::{Arena, GameEvent, Hull, Run, Ship, ShipKind, Stock, TickInput, scoring::ScoreEvent};
use crate::bullets::{
    Contact, Hit, Shape, Shot, Style, TableCommands, Target, Targets, Tint, heading,
};

/// The one layer of targets.
const HULLS: u32 = 1;
/// How far a homing shot's velocity is pulled in a tick, and for how long it flies.
const HOMING_PULL: f32 = 1.1;
const HOMING_TICKS: u32 = 80;

pub(super) fn fire(
    (input, run, arena): (Res<TickInput>, Res<Run>, Res<Arena>),
    (mut ship, stock): (ResMut<Ship>, Res<Stock>),
    mut shots: TableCommands<Shot>,
    mut events: EventWriter<GameEvent>,
) {
    ship.reload = ship.reload.saturating_sub(1);
    if !input.has(TickInput::FIRE) || ship.reload > 0 || !ship.is_flying() {
        return;
    }
    let (gun, level) = (ship.kind.gun(), stock.power_level());
    ship.reload = gun.reload_ticks;
    events.write(GameEvent::Fired);

    let (gap, spread) = gun.fans[usize::from(ship.focused)];
    let look = Style::new(Shape::Needle, Tint::Cyan, gun.shot_radius);
    // Where the view scrolls, enemies come from behind too.
    let facings: &[f32] = if arena.scrolls() && run.has_garbage() { &[1.0, -1.0] } else { &[1.0] };
    for (stream, &facing) in
        (0..=level).flat_map(|stream| facings.iter().map(move |it| (stream, it)))
    {
        let side = stream as f32 - level as f32 / 2.0;
        // The beam's shots leave one ahead of another, so that it has no gaps.
        let ahead = if ship.kind == ShipKind::Stream {
            16.0 + gun.shot_speed * (gun.reload_ticks * stream) as f32 / (level + 1) as f32
        } else {
            12.0
        };
        let muzzle = ship.position + Vec2::new(side * gap, ahead * facing);
        let velocity = heading(-side * spread).perp() * Vec2::new(1.0, facing) * gun.shot_speed;
        let shot = Shot::new(shots.now(), muzzle, velocity, look);
        shots.spawn(if ship.kind == ShipKind::Gather { shot.lasting(HOMING_TICKS) } else { shot });
    }
}

/// Turns each of Gather's shots towards the nearest hull.
pub(super) fn home(
    mut shots: TableCommands<Shot>,
    hulls: Query<&Hull>,
    ship: Res<Ship>,
    arena: Res<Arena>,
) {
    if ship.kind != ShipKind::Gather {
        return;
    }
    let (all, speed) = (shots.columns_mut(), ship.kind.gun().shot_speed);
    for row in 0..all.x.len() {
        let (at, velocity) =
            (Vec2::new(all.x[row], all.y[row]), Vec2::new(all.vx[row], all.vy[row]));
        let in_view = hulls.iter().filter(|hull| arena.view.contains(hull.position));
        if let Some(prey) =
            in_view.min_by_key(|it| (it.position.distance_squared(at).to_bits(), it.key))
        {
            let pulled = velocity + (prey.position - at).normalize_or_zero() * HOMING_PULL;
            (all.vx[row], all.vy[row]) = (pulled.normalize_or(Vec2::Y) * speed).into();
        }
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
    (arena, ship): (Res<Arena>, Res<Ship>),
) {
    let (center, half) = (arena.view.center(), arena.view.half_size());
    let contact = if ship.kind == ShipKind::Stream { Contact::Pierce } else { Contact::Stop };
    shots.sweep_targets(arena.view.inflate(ship.kind.gun().shot_speed), &mut hulls, |shot| {
        let was_in_view = ((shot.position() - center).abs() - shot.velocity().abs()).cmple(half);
        contact(if was_in_view.all() { HULLS } else { 0 })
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
