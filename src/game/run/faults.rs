//! Faults: what has not played as written in this run. Play goes on, but the author must be told.

use bevy::prelude::*;

use crate::{game::tables::list::hashed_tables, pattern::Scripts};

/// The most faults that are kept. A runaway file could otherwise name every one of its lines.
const MOST: usize = 20;

/// Each is `file:line: cause`. The oldest is first, and none is there twice.
#[derive(Resource)]
pub(crate) struct Faults(pub Vec<String>);

impl Faults {
    /// Starts with the stages' flaws, but leaves half the room for faults that are found in play.
    pub(super) fn starting_with(flaws: impl Iterator<Item = String>) -> Self {
        Self(flaws.take(MOST / 2).collect())
    }

    pub(crate) fn add(&mut self, fault: String) {
        if self.0.len() < MOST && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }
}

/// Notes any limit that a pattern has passed in this tick.
pub(crate) fn collect(scripts: Res<Scripts>, mut faults: ResMut<Faults>) {
    if let Some(fault) = scripts.fault() {
        faults.add(fault);
    }
}

/// A line for each fault, and one if any table has been full.
pub(crate) fn warnings(world: &World) -> Vec<String> {
    let refused: u64 = hashed_tables(world).map(|table| (table.totals)(world).refused).sum();
    let full = (refused > 0)
        .then(|| format!("a table reached its capacity, and {refused} spawns were refused"));
    world.resource::<Faults>().0.iter().cloned().chain(full).collect()
}
