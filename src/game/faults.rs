//! The limits that patterns have passed in this run. Play goes on, but their author must be told.

use bevy::prelude::*;

use super::tables::hashed_tables;
use crate::pattern::{Fault, Scripts};

/// A runaway file could otherwise name every one of its lines.
const MOST: usize = 20;

/// Oldest first, each once.
#[derive(Resource, Default)]
pub(crate) struct Faults(pub Vec<Fault>);

pub(super) fn collect(mut scripts: ResMut<Scripts>, mut faults: ResMut<Faults>) {
    let fault = scripts.take_fault().filter(|it| faults.0.len() < MOST && !faults.0.contains(it));
    faults.0.extend(fault);
}

/// A line for each fault, and one if any table has been full.
pub(super) fn warnings(world: &World) -> Vec<String> {
    let refused: u64 = hashed_tables(world).map(|table| (table.refused)(world)).sum();
    let full = (refused > 0)
        .then(|| format!("a table reached its capacity, and {refused} spawns were refused"));
    world.resource::<Faults>().0.iter().map(Fault::to_string).chain(full).collect()
}
