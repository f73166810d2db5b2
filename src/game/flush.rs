//! Flush, the bomb: one bulk removal that turns bullets into score.

use bevy::prelude::*;

use super::{
    Arena, Boss, GameEvent, Hull, Phase, Run, Ship, ShipState, Stats, Stock, TickInput,
    cancel::{FIELD_RADIUS, cancel},
    scoring::ScoreEvent,
    thrash::Thrash,
};

pub(super) const FLUSH_SHIELD: u32 = 150;
const FLUSH_DAMAGE: u32 = 120;

pub(super) fn bomb(
    mut commands: Commands,
    (input, run): (Res<TickInput>, Res<Run>),
    (mut ship, mut stock, mut stats): (ResMut<Ship>, ResMut<Stock>, ResMut<Stats>),
    (arena, storm): (Res<Arena>, Option<Res<Thrash>>),
    (mut hulls, mut bosses): (Query<&mut Hull>, Query<&mut Boss>),
    mut events: EventWriter<GameEvent>,
) {
    let present = !matches!(ship.state, ShipState::Destroyed { .. });
    if !(input.has(TickInput::BOMB) && present && stock.bombs > 0 && run.phase == Phase::Playing) {
        return;
    }
    stock.bombs -= 1;
    stats.total.bombs_used += 1;
    bosses.iter_mut().for_each(|mut boss| boss.flawless = false);
    ship.state = ShipState::Flying;
    ship.shield_ticks = ship.shield_ticks.max(FLUSH_SHIELD);
    events.write(GameEvent::Bomb { at: ship.position });

    let (radius, reward): (_, fn(_) -> _) = match storm {
        Some(storm) => (storm.shockwave_radius(), ScoreEvent::CancelledInStorm),
        None => (FIELD_RADIUS, ScoreEvent::Cancelled),
    };
    commands.queue(cancel(ship.position, radius, Some(reward)));
    for mut hull in hulls.iter_mut().filter(|hull| arena.view.contains(hull.position)) {
        hull.wound(FLUSH_DAMAGE);
    }
}
