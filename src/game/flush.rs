//! Flush, the bomb: one bulk removal that turns bullets into score.

use bevy::prelude::*;

use super::{
    Arena, Boss, Buffer, GameEvent, Hull, Phase, Run, Ship, ShipKind, ShipState, Stats, Stock,
    TickInput,
    body::Craters,
    cancel::{FIELD_RADIUS, cancel, cancel_in},
    garbage::Garbage,
    scoring::ScoreEvent,
    thrash::Thrash,
};
use crate::bullets::Zone;

pub(super) const FLUSH_SHIELD: u32 = 150;
/// Stream's clears only a column, this far to either side, and hits what is in it far harder.
const COLUMN_RADIUS: f32 = 90.0;
/// Gather's marks all that is within the first radius, and clears all within the second.
const GATHER_RADII: (f32, f32) = (130.0, 300.0);

pub(super) fn bomb(
    mut commands: Commands,
    (input, run): (Res<TickInput>, Res<Run>),
    (mut ship, mut stock, mut stats): (ResMut<Ship>, ResMut<Stock>, ResMut<Stats>),
    (arena, storm): (Res<Arena>, Option<Res<Thrash>>),
    (mut hulls, mut bosses): (Query<&mut Hull>, Query<&mut Boss>),
    (mut buffer, mut craters, mut garbage): (ResMut<Buffer>, ResMut<Craters>, ResMut<Garbage>),
    mut events: EventWriter<GameEvent>,
) {
    let present = !matches!(ship.state, ShipState::Destroyed { .. });
    if !(input.has(TickInput::BOMB) && present && stock.bombs > 0 && run.phase == Phase::Playing) {
        return;
    }
    stock.bombs -= 1;
    stats.total.bombs_used += 1;
    bosses.iter_mut().for_each(|mut boss| boss.lose_bonus(&mut events));
    ship.state = ShipState::Flying;
    ship.shield_ticks = ship.shield_ticks.max(FLUSH_SHIELD);
    events.write(GameEvent::Bomb { at: ship.position });

    let (at, view) = (ship.position, arena.view);
    let column = |radius| Zone::Capsule { from: at, to: at.with_y(view.max.y), radius };
    let (radius, damage, reach) = match ship.kind {
        ShipKind::Scatter => (FIELD_RADIUS, 120, Zone::Box(view)),
        ShipKind::Stream => (COLUMN_RADIUS, 300, column(COLUMN_RADIUS)),
        ShipKind::Gather => (GATHER_RADII.1, 40, Zone::Box(view)),
    };
    let (radius, reward): (_, fn(_) -> _) = match storm {
        Some(storm) => (storm.shockwave_radius(), ScoreEvent::CancelledInStorm),
        None => (radius, ScoreEvent::Cancelled),
    };
    commands.queue(cancel(at, radius, Some(reward)));
    match ship.kind {
        ShipKind::Scatter => garbage.blast(at, 420.0, 9.0),
        ShipKind::Stream => {
            commands.queue(move |world: &mut World| _ = cancel_in(world, reach, Some(reward)));
            craters.0.push(column(24.0));
        }
        ShipKind::Gather if buffer.size < Buffer::CAPACITY && run.has_garbage() => {
            buffer.zones.push(Zone::Disc { center: at, radius: GATHER_RADII.0 });
        }
        ShipKind::Gather => {}
    }
    for mut hull in
        hulls.iter_mut().filter(|it| view.contains(it.position) && reach.contains(it.position))
    {
        hull.wound(damage);
    }
}
