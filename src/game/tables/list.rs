//! The list of the game's tables, through which code reaches each without knowing its row type.

use bevy::{ecs::system::SystemState, prelude::*};

use crate::{
    bullets::{Projectile, Table, TableCommands, Tint, Totals, Zone},
    game::{Rules, Run},
    hash::StateHash,
};

#[derive(Clone, Copy)]
pub(crate) struct GameTable {
    pub name: &'static str,
    pub tint: Tint,
    /// The first version of the rules that hashes this table. Older replays keep their hashes.
    since: Rules,
    pub(super) is_hostile: bool,
    pub len: fn(&World) -> usize,
    pub totals: fn(&World) -> Totals,
    pub hash: fn(&World) -> StateHash,
    pub(super) positions_in: fn(&mut World, Zone) -> Vec<Vec2>,
    pub(super) despawn_in: fn(&mut World, Zone) -> usize,
    pub(super) despawn_marked: fn(&mut World),
}

impl GameTable {
    pub(super) fn of<S: Projectile>(name: &'static str, tint: Tint, since: Rules) -> Self {
        Self {
            name,
            tint,
            since,
            is_hostile: false,
            len: |world| world.resource::<Table<S>>().len(),
            totals: |world| world.resource::<Table<S>>().totals(),
            hash: |world| StateHash(world.resource::<Table<S>>().state_hash()),
            // This visits, because what the table itself holds during a tick depends on the mode.
            positions_in: |world, zone| {
                let mut all = Vec::new();
                edit::<S, _>(world, |mut table| {
                    table.visit_in(zone, |row| all.push(row.get().as_bullet().position()));
                });
                all
            },
            despawn_in: |world, zone| edit::<S, _>(world, |mut table| table.despawn_in(zone)),
            despawn_marked: |world| {
                edit::<S, _>(world, |mut table| {
                    table.visit(|row| {
                        if row.get().as_bullet().style.is_highlighted() {
                            row.despawn();
                        }
                    });
                });
            },
        }
    }
}

fn edit<S: Projectile, T>(world: &mut World, edit: impl FnOnce(TableCommands<S>) -> T) -> T {
    edit(SystemState::<TableCommands<S>>::new(world).get_mut(world))
}

#[derive(Resource, Clone, Default)]
pub(crate) struct GameTables(pub Vec<GameTable>);

impl GameTables {
    pub fn hostile(&self) -> impl Iterator<Item = &GameTable> {
        self.0.iter().filter(|table| table.is_hostile)
    }
}

/// The tables that the run's rules know of. A table that was added after the first version counts
/// only while it has rows, so that a stage which does not use it has the same hashes in any version.
pub(crate) fn hashed_tables(world: &World) -> impl Iterator<Item = &GameTable> {
    let rules = world.get_resource::<Run>().map_or(Rules::CURRENT, |run| run.setup.rules);
    world.resource::<GameTables>().0.iter().filter(move |table| {
        table.since == Rules::FIRST || table.since <= rules && (table.len)(world) > 0
    })
}
