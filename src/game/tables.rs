//! The tables that are part of a run's state.

use bevy::prelude::*;

use super::{Rules, Run};
use crate::{
    bullets::{Schema, Table},
    hash::StateHash,
};

#[derive(Clone, Copy)]
pub(super) struct HashedTable {
    since: Rules,
    pub len: fn(&World) -> usize,
    pub refused: fn(&World) -> u64,
    pub hash: fn(&World) -> StateHash,
}

#[derive(Resource, Default)]
struct HashedTables(Vec<HashedTable>);

/// `since` is the first version of the rules whose state hash covers the table, so that older
/// replays keep their hashes. Tables are hashed in the order of these calls.
pub(super) fn hash_table<S: Schema>(app: &mut App, since: Rules) {
    app.world_mut().get_resource_or_init::<HashedTables>().0.push(HashedTable {
        since,
        len: |world| world.resource::<Table<S>>().len(),
        refused: |world| world.resource::<Table<S>>().totals().refused,
        hash: |world| world.resource::<Table<S>>().iter().collect(),
    });
}

/// Those that the run's rules know of. One that came after the first counts only while it has rows,
/// so that a stage which does not use it keeps its hashes under any rules.
pub(super) fn hashed_tables(world: &World) -> impl Iterator<Item = &HashedTable> {
    let Rules(rules) = world.get_resource::<Run>().map_or(Rules::CURRENT, |run| run.setup.rules);
    world.resource::<HashedTables>().0.iter().filter(move |table| {
        table.since == Rules::FIRST || table.since.0 <= rules && (table.len)(world) > 0
    })
}
