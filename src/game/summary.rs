//! A run's state, boiled down so that two runs can be compared.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Hull, Pickup, Run, Ship, Spore};
use crate::{
    bullets::{Bullet, Shot, StateHash, Table},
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
    /// Of the run in `world`, which must have one. Call it after cleanup.
    pub fn of(world: &mut World) -> Self {
        let state_hash = state_hash(world);
        let run = world.resource::<Run>();
        Self {
            ticks: run.tally.ticks,
            score: run.score,
            deaths: run.tally.deaths,
            bombs_used: run.tally.bombs_used,
            cleared: run.is_cleared(),
            peak_bullets: run.peak_bullets,
            state_hash,
        }
    }
}

/// Of every row of every table, and all the rest. It takes milliseconds for a million bullets.
pub(super) fn state_hash(world: &mut World) -> StateHash {
    let numbers = |hull: &Hull| [hull.position.x, hull.position.y, hull.health_share];
    let hulls: StateHash = world.query::<&Hull>().iter(world).map(numbers).collect();
    let tables = [
        world.resource::<Table<Bullet>>().state_hash().0,
        world.resource::<Table<Shot>>().state_hash().0,
        world.resource::<Table<Pickup>>().state_hash().0,
        world.resource::<Table<Spore>>().state_hash().0,
        hulls.0,
    ];
    tables.into_iter().fold(outline_hash(world), StateHash::then)
}

/// Of the ship, the stock and the number of rows. It costs the same at any count.
pub(super) fn outline_hash(world: &World) -> StateHash {
    let (run, ship) = (world.resource::<Run>(), world.resource::<Ship>());
    let counts = [
        world.resource::<Table<Bullet>>().len(),
        world.resource::<Table<Shot>>().len(),
        world.resource::<Table<Pickup>>().len(),
        world.resource::<Table<Spore>>().len(),
        world.resource::<Scripts>().len(),
    ];
    let numbers = [
        run.phase as u32,
        run.stage as u32,
        run.lives,
        run.bombs,
        run.power,
        run.tally.ticks,
        ship.position.x.to_bits(),
        ship.position.y.to_bits(),
        ship.shield_ticks,
        ship.reload,
        ship.focused.into(),
        ship.is_flying().into(),
    ];
    let all = counts.map(|count| count as u64).into_iter().chain(numbers.map(u64::from));
    all.chain([run.score, run.item_value]).fold(StateHash::default(), StateHash::then)
}
