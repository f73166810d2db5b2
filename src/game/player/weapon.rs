//! The ship's shots, and what they strike.

use bevy::prelude::*;

use super::ships::{Fan, Flight};
use crate::{
    bullets::{Contact, Hit, Shape, Shot, Style, TableCommands, Target, Targets, Tint, heading},
    game::{Arena, GameEvent, Opponent, Run, Ship, Stock, TickInput, scoring::points::ScoreEvent},
};

/// The only `Target` layer that the game uses.
const OPPONENTS: u32 = 1;

pub(crate) fn fire(
    input: Res<TickInput>,
    run: Res<Run>,
    arena: Res<Arena>,
    mut ship: ResMut<Ship>,
    stock: Res<Stock>,
    mut shots: TableCommands<Shot>,
    mut events: EventWriter<GameEvent>,
) {
    ship.reload = ship.reload.saturating_sub(1);
    if !input.has(TickInput::FIRE) || ship.reload > 0 || !ship.is_flying() {
        return;
    }
    let (kind, level) = (ship.kind, stock.power_level());
    let gun = &kind.gun;
    ship.reload = gun.reload_ticks;
    events.write(GameEvent::Fired);

    let Fan { gap, radians } = if ship.focused { gun.focus_fan } else { gun.free_fan };
    let look = Style::new(Shape::Needle, Tint::Cyan, gun.shot_radius);
    // Where the view scrolls, enemies come from behind too.
    let facings: &[f32] =
        if arena.scrolls() && run.has_commit_rules() { &[1.0, -1.0] } else { &[1.0] };
    for (stream, &facing) in
        (0..=level).flat_map(|stream| facings.iter().map(move |it| (stream, it)))
    {
        let side = stream as f32 - level as f32 / 2.0;
        let ahead = if gun.flight == Flight::Beam {
            16.0 + gun.shot_speed * (gun.reload_ticks * stream) as f32 / (level + 1) as f32
        } else {
            12.0
        };
        // Turning by nothing could change the sign of a zero, and so the hash of an old replay.
        let turned =
            |it: Vec2| if ship.aim == Vec2::Y { it } else { (-ship.aim.perp()).rotate(it) };
        let muzzle = ship.position + turned(Vec2::new(side * gap, ahead * facing));
        let velocity =
            turned(heading(-side * radians).perp() * Vec2::new(1.0, facing) * gun.shot_speed);
        let shot = Shot::new(shots.now(), muzzle, velocity, look);
        shots.spawn(match gun.flight {
            Flight::Homing { ticks, .. } => shot.lasting(ticks),
            Flight::Straight | Flight::Beam => shot,
        });
    }
}

/// Turns each homing shot towards the nearest opponent.
pub(crate) fn home(
    mut shots: TableCommands<Shot>,
    opponents: Query<&Opponent>,
    ship: Res<Ship>,
    arena: Res<Arena>,
) {
    let Flight::Homing { pull, .. } = ship.kind.gun.flight else { return };
    let (all, speed) = (shots.columns_mut(), ship.kind.gun.shot_speed);
    for row in 0..all.x.len() {
        let (at, velocity) =
            (Vec2::new(all.x[row], all.y[row]), Vec2::new(all.vx[row], all.vy[row]));
        let in_view = opponents.iter().filter(|opponent| arena.view.contains(opponent.position));
        if let Some(prey) =
            in_view.min_by_key(|it| (it.position.distance_squared(at).to_bits(), it.key))
        {
            let pulled = velocity + (prey.position - at).normalize_or_zero() * pull;
            (all.vx[row], all.vy[row]) = (pulled.normalize_or(Vec2::Y) * speed).into();
        }
    }
}

/// Copies each opponent's move to its `Target`. An opponent out of view cannot be struck.
pub(super) fn place_targets(
    mut opponents: Query<(&Opponent, &mut Target, &mut Transform)>,
    arena: Res<Arena>,
) {
    for (opponent, mut target, mut transform) in &mut opponents {
        transform.translation = opponent.position.extend(0.0);
        target.move_from(opponent.previous);
        target.radius = opponent.radius;
        target.layers = if arena.view.contains(opponent.position) { OPPONENTS } else { 0 };
        // A shot that touches two opponents always strikes the same one.
        target.order = bytemuck::cast(opponent.key);
    }
}

pub(super) fn sweep_shots(
    mut shots: TableCommands<Shot>,
    mut opponents: Targets<Shot>,
    arena: Res<Arena>,
    ship: Res<Ship>,
) {
    let (center, half) = (arena.view.center(), arena.view.half_size());
    let contact =
        if ship.kind.gun.flight == Flight::Beam { Contact::Pierce } else { Contact::Stop };
    shots.sweep_targets(arena.view.inflate(ship.kind.gun.shot_speed), &mut opponents, |shot| {
        let was_in_view = ((shot.position() - center).abs() - shot.velocity().abs()).cmple(half);
        contact(if was_in_view.all() { OPPONENTS } else { 0 })
    });
}

pub(super) fn wound_opponents(
    mut hits: ResMut<Events<Hit<Shot>>>,
    mut opponents: Query<&mut Opponent>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    for hit in hits.drain() {
        if let Ok(mut opponent) = opponents.get_mut(hit.target) {
            opponent.wound(1);
            scored.write(ScoreEvent::Struck);
            events.write(GameEvent::Struck { at: hit.bullet.position() });
        }
    }
}
