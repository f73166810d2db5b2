//! Commit: all that is marked goes in one bulk removal, for points, damage and Flush energy.

use bevy::prelude::*;

use crate::{
    bullets::{TableCommands, Zone},
    game::{
        Arena, GameEvent, Gauge, Opponent, Phase, Risk, Rules, Run, Ship, Stats, Stock, TickInput,
        enemies::body::Craters,
        garbage::{Garbage, MarkedSpeck},
        scoring::points::ScoreEvent,
        tables::cancel::despawn_marked,
    },
};

const COOLDOWN_TICKS: u32 = 90;
/// What a full gauge deals to every enemy in view, in shots, and the energy it gives for a Flush.
pub(super) const FULL_DAMAGE: u64 = 120;
pub(super) const FULL_ENERGY: u64 = 125;

/// Where the specks of the latest commit were.
#[derive(Resource, Default)]
pub(crate) struct Committed(pub Vec<Vec2>);

pub(crate) fn commit(
    mut commands: Commands,
    input: Res<TickInput>,
    run: Res<Run>,
    ship: Res<Ship>,
    arena: Res<Arena>,
    mut gauge: ResMut<Gauge>,
    mut stock: ResMut<Stock>,
    mut stats: ResMut<Stats>,
    mut marked: TableCommands<MarkedSpeck>,
    mut committed: ResMut<Committed>,
    mut opponents: Query<&mut Opponent>,
    mut craters: ResMut<Craters>,
    mut garbage: ResMut<Garbage>,
    risk: Res<Risk>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    // Nothing that is marked is carried into the next stage.
    let is_last_chance = run.phase == Phase::Results && run.setup.rules >= Rules::THIRD;
    if !((input.has(TickInput::COMMIT) || is_last_chance)
        && ship.is_flying()
        && gauge.size > 0
        && gauge.cooldown == 0)
    {
        return;
    }
    let (fill, commit) = (gauge.fill(), risk.commit_of(&gauge));
    let size = commit.size;
    (gauge.size, gauge.worth) = (0, 0);
    committed.0.clear();
    committed.0.extend(marked.table().iter().map(|speck| speck.position()));
    marked.despawn_in(Zone::Box(arena.view.inflate(1e4)));
    commands.queue(despawn_marked);

    gauge.cooldown = COOLDOWN_TICKS;
    gauge.energy += Gauge::payout(size, FULL_ENERGY) as u32;
    if gauge.energy >= Gauge::ENERGY_PER_FLUSH {
        gauge.energy -= Gauge::ENERGY_PER_FLUSH;
        stock.bombs = (stock.bombs + 1).min(Stock::MAX_HELD);
    }
    let damage = Gauge::payout(size, FULL_DAMAGE) as u32;
    for mut opponent in
        opponents.iter_mut().filter(|opponent| damage > 0 && arena.view.contains(opponent.position))
    {
        opponent.wound(damage);
    }
    if damage > 0 {
        let (from, to) = (ship.position, ship.position.with_y(arena.view.max.y));
        craters.0.push(Zone::Capsule { from, to, radius: 14.0 * fill * fill });
    }
    garbage.blast(ship.position, 80.0 + 200.0 * fill, 1.0 + 5.0 * fill);
    stats.total.commits += 1;
    stats.largest_commit = stats.largest_commit.max(size);
    stats.total.parries += u32::from(commit.is_parry);
    events.write_batch(risk.threats.iter().map(|&at| GameEvent::Parried { at }));
    scored.write(ScoreEvent::Committed { at: ship.position, commit });
}
