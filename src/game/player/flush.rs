//! Flush, the bomb: one bulk removal that turns bullets into score.

use bevy::prelude::*;

use super::ships::FlushExtra;
use crate::{
    bullets::Zone,
    game::{
        Arena, Boss, GameEvent, Gauge, Opponent, Phase, Rules, Run, Ship, ShipState, Stats, Stock,
        TickInput,
        enemies::body::Craters,
        garbage::Garbage,
        scoring::points::ScoreEvent,
        tables::cancel::{cancel, cancel_in},
        thrash::Thrash,
    },
};

/// Where a Flush that clears a column ends: at the top of the field, or in Swarm, far along the aim.
pub(crate) fn column_end(ship: &Ship, arena: &Arena, run: &Run) -> Vec2 {
    match run.setup.course.is_swarm() {
        true => ship.position + ship.aim * arena.bounds.size().length(),
        false => ship.position.with_y(arena.view.max.y),
    }
}

pub(super) fn flush(
    mut commands: Commands,
    input: Res<TickInput>,
    run: Res<Run>,
    mut ship: ResMut<Ship>,
    mut stock: ResMut<Stock>,
    mut stats: ResMut<Stats>,
    arena: Res<Arena>,
    storm: Option<Res<Thrash>>,
    mut opponents: Query<&mut Opponent>,
    mut bosses: Query<&mut Boss>,
    mut gauge: ResMut<Gauge>,
    mut craters: ResMut<Craters>,
    mut garbage: ResMut<Garbage>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    ship.flush_ticks = ship.flush_ticks.saturating_sub(1);
    let present = !matches!(ship.state, ShipState::Destroyed { .. });
    if !(input.has(TickInput::BOMB) && present && stock.bombs > 0 && run.phase == Phase::Playing) {
        return;
    }
    let has_nothing_to_do = run.hostile_rows == 0
        && ship.is_flying()
        && !run.setup.course.is_swarm()
        && bosses.iter().any(|boss| !boss.lines.is_empty());
    if run.setup.rules >= Rules::THIRD && (ship.flush_ticks > 0 || has_nothing_to_do) {
        return;
    }
    ship.flush_ticks = Ship::FLUSH_SHIELD - 1;
    stock.bombs -= 1;
    scored.write(ScoreEvent::ChainBroken);
    stats.total.bombs_used += 1;
    bosses.iter_mut().for_each(|mut boss| boss.lose_bonus(&mut events));
    ship.state = ShipState::Flying;
    ship.shield_ticks = ship.shield_ticks.max(Ship::FLUSH_SHIELD);
    events.write(GameEvent::Bomb { at: ship.position });

    let (at, to, view) = (ship.position, column_end(&ship, &arena, &run), arena.view);
    let column = |radius| Zone::Capsule { from: at, to, radius };
    let design = &ship.kind.flush;
    let (radius, reward): (_, fn(_) -> _) = match storm {
        Some(storm) => (storm.shockwave_radius(), ScoreEvent::CancelledInStorm),
        None => (design.radius, ScoreEvent::Cancelled),
    };
    commands.queue(cancel(at, radius, Some(reward)));
    let mut reach = Zone::Box(view);
    match design.extra {
        FlushExtra::Blast { radius, force } => garbage.blast(at, radius, force),
        FlushExtra::Column { crater_radius } => {
            reach = column(design.radius);
            commands.queue(move |world: &mut World| _ = cancel_in(world, reach, Some(reward)));
            craters.0.push(column(crater_radius));
            events.write(GameEvent::ColumnFlushed { from: at, to, radius: design.radius });
        }
        FlushExtra::Mark { radius } if gauge.size < Gauge::CAPACITY && run.has_commit_rules() => {
            gauge.zones.push(Zone::Disc { center: at, radius });
        }
        FlushExtra::Mark { .. } => {}
    }
    for mut opponent in
        opponents.iter_mut().filter(|it| view.contains(it.position) && reach.contains(it.position))
    {
        opponent.wound(design.damage);
    }
}
