//! A run's state, boiled down so that two runs can be compared.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        Gauge, Opponent, Run, Score, Shield, Ship, Stats, Stock, Upgrades,
        tables::list::hashed_tables,
    },
    hash::StateHash,
    pattern::Scripts,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub ticks: u32,
    pub score: u64,
    pub deaths: u32,
    pub bombs_used: u32,
    pub cleared: bool,
    pub peak_bullets: usize,
    pub state_hash: StateHash,
}

impl Summary {
    /// The summary of the run in `world`, which must have one. Call it after cleanup.
    pub fn of(world: &mut World) -> Self {
        Self { state_hash: state_hash(world), ..Self::cheap(world) }
    }

    /// Like `of`, but with `cheap_hash` for its hash, so that every tick can afford it.
    pub(crate) fn cheap(world: &World) -> Self {
        let (run, stats) = (world.resource::<Run>(), world.resource::<Stats>());
        Self {
            ticks: run.ticks,
            score: world.resource::<Score>().points,
            deaths: stats.total.deaths,
            bombs_used: stats.total.bombs_used,
            cleared: run.is_cleared(),
            peak_bullets: stats.peak_bullets,
            state_hash: cheap_hash(world),
        }
    }
}

/// Adds every row and opponent to `cheap_hash`. It takes milliseconds for a million bullets.
pub(crate) fn state_hash(world: &mut World) -> StateHash {
    let numbers =
        |opponent: &Opponent| [opponent.position.x, opponent.position.y, opponent.health_share];
    let opponents: StateHash = world.query::<&Opponent>().iter(world).map(numbers).collect();
    let rows = hashed_tables(world).map(|table| (table.hash)(world).0);
    rows.chain([opponents.0]).fold(cheap_hash(world), StateHash::then)
}

/// Hashes the run, ship, stock, score, gauge and row counts. It costs the same at any count.
pub(crate) fn cheap_hash(world: &World) -> StateHash {
    let (run, ship) = (world.resource::<Run>(), world.resource::<Ship>());
    let (stock, score) = (world.resource::<Stock>(), world.resource::<Score>());
    let counts = hashed_tables(world)
        .map(|table| (table.len)(world))
        .chain([world.resource::<Scripts>().count()]);
    let numbers = [
        run.phase as u32,
        run.stage as u32,
        stock.lives,
        stock.bombs,
        stock.power,
        run.ticks,
        ship.position.x.to_bits(),
        ship.position.y.to_bits(),
        ship.shield_ticks,
        ship.reload,
        ship.focused.into(),
        ship.is_flying().into(),
    ];
    let all = counts.map(|count| count as u64).chain(numbers.map(u64::from));
    let gauge = world.resource::<Gauge>();
    let risk = [gauge.worth, score.chain.links.into(), score.chain.ticks_left];
    let gauge =
        [gauge.size, gauge.cooldown, gauge.energy].into_iter().filter(|_| run.has_commit_rules());
    all.chain([score.points, score.item_value])
        .chain(gauge.map(u64::from))
        .chain(risk.into_iter().filter(|_| run.has_risk_rules()).map(u64::from))
        .chain(world.get_resource::<Shield>().map(|it| it.0.to_bits().into()))
        .chain(world.get_resource::<Upgrades>().map(Upgrades::hash))
        .fold(StateHash::default(), StateHash::then)
}
