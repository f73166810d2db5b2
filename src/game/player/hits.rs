//! The sweep of hostile bullets, and what touches the ship.

use bevy::prelude::*;

use super::{death::DEATHBOMB_TICKS, shield::Shield};
use crate::{
    bullets::{Projectile, TableCommands},
    game::{
        Arena, Boss, GameEvent, Opponent, Phase, Run, Ship, ShipState,
        arena::MARGIN,
        scoring::points::ScoreEvent,
        tables::tag::{grazed, was_grazed},
    },
};

/// Whether a bullet has touched the ship in this tick. The ship learns of it only when every table
/// has been swept, so the order of rows and tables cannot matter.
#[derive(Resource, Default)]
pub(crate) struct BulletHit(bool);

pub(crate) fn is_exposed(ship: &Ship, run: &Run) -> bool {
    run.phase == Phase::Playing && ship.is_flying() && ship.shield_ticks == 0
}

pub(crate) fn sweep<S: Projectile>(
    mut hostiles: TableCommands<S>,
    ship: Res<Ship>,
    run: Res<Run>,
    arena: Res<Arena>,
    mut hit: ResMut<BulletHit>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let (core, halo) = (ship.circle(ship.hit_radius), ship.circle(Ship::GRAZE_RADIUS));
    let watch = if is_exposed(&ship, &run) { halo.reach() } else { Rect::EMPTY };
    hostiles.sweep(arena.bounds.inflate(MARGIN), watch, |mut row| {
        let bullet = row.get().as_bullet();
        if bullet.touches(&core) {
            hit.0 = true;
            row.despawn();
        } else if bullet.touches(&halo) && !was_grazed(bullet.style) {
            row.set(row.get().with_style(grazed(bullet.style)));
            events.write(GameEvent::Graze { at: bullet.position() });
            scored.write(ScoreEvent::Grazed);
        }
    });
}

pub(super) fn hit_ship(
    mut ship: ResMut<Ship>,
    run: Res<Run>,
    mut hit: ResMut<BulletHit>,
    shield: Option<ResMut<Shield>>,
    opponents: Query<&Opponent>,
    mut bosses: Query<&mut Boss>,
    mut events: EventWriter<GameEvent>,
) {
    let core = ship.circle(ship.hit_radius);
    let is_rammed =
        is_exposed(&ship, &run) && opponents.iter().any(|opponent| opponent.rams(&core));
    if std::mem::take(&mut hit.0) || is_rammed {
        match shield {
            Some(mut shield) => {
                (shield.0, ship.shield_ticks) = (shield.0 - Shield::HIT, Shield::GRACE_TICKS)
            }
            None => ship.state = ShipState::Dying { ticks_left: DEATHBOMB_TICKS },
        }
        for mut boss in &mut bosses {
            boss.was_hit = true;
            boss.lose_bonus(&mut events);
        }
        events.write(GameEvent::Hit { at: ship.position });
    }
}
