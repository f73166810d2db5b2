//! The list of tables. One `add_table` is all it takes to be cleaned up, cleared, counted, hashed
//! and drawn.

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    Cleanup, CommonColumns, Kernel, MutationBuffer, Projectile, Schema, StateHash, Strategy, Table,
    TableCommands, Totals, cleanup::cleanup,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TableSetup {
    /// The most rows that it may hold.
    pub capacity: usize,
    /// `None` if its owner draws it.
    pub layer: Option<Layer>,
    /// The first version of the game's rules whose state hash covers it, if any does. Older
    /// replays then keep their hashes. Tables are hashed in the order in which they were added.
    pub hashed_from: Option<u32>,
}

/// Where and how strongly a table is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    /// Where it sorts among sprites and 2D meshes.
    pub z: f32,
    pub opacity: u8,
}

impl Layer {
    pub const SHOTS: Self = Self { z: 500.0, opacity: 110 };
    /// Danger is above everything that could hide it.
    pub const BULLETS: Self = Self { z: 900.0, opacity: 255 };
    pub const UNDER_BULLETS: Self = Self { z: 890.0, ..Self::BULLETS };
}

/// A table of any row type.
pub(crate) trait AnyTable {
    fn common_columns(&self) -> CommonColumns<'_>;
    fn totals(&self) -> Totals;
    fn state_hash(&self) -> StateHash;
    fn kernel(&self) -> Kernel;

    fn len(&self) -> usize {
        self.common_columns().x.len()
    }
}

impl<S: Projectile> AnyTable for Table<S> {
    fn common_columns(&self) -> CommonColumns<'_> {
        S::common(self.columns())
    }

    fn totals(&self) -> Totals {
        self.totals
    }

    fn state_hash(&self) -> StateHash {
        Table::state_hash(self)
    }

    fn kernel(&self) -> Kernel {
        self.strategy.kernel
    }
}

#[derive(Clone, Copy)]
struct Entry {
    setup: TableSetup,
    get: fn(&World) -> &dyn AnyTable,
    reset: fn(&mut World),
}

#[derive(Resource, Default)]
struct Registry(Vec<Entry>);

/// Adds the table, the mutation buffer and the cleanup system for one row type.
pub(crate) fn add_table<S: Projectile>(app: &mut App, setup: TableSetup) {
    let strategy = *app.world().resource::<Strategy>();
    app.insert_resource(Table::<S>::new(setup.capacity, strategy))
        .init_resource::<MutationBuffer<S>>()
        .add_systems(Cleanup, cleanup::<S>);
    let entry = Entry { setup, get: |world| world.resource::<Table<S>>(), reset: reset_table::<S> };
    app.world_mut().get_resource_or_init::<Registry>().0.push(entry);
}

/// Every table, in the order in which they were added.
pub(crate) fn tables(world: &World) -> impl Iterator<Item = (TableSetup, &dyn AnyTable)> {
    world.resource::<Registry>().0.iter().map(|entry| (entry.setup, (entry.get)(world)))
}

pub(crate) fn reset_tables(world: &mut World) {
    for entry in world.resource::<Registry>().0.clone() {
        (entry.reset)(world);
    }
}

/// [`TableCommands::reset`], from outside a system.
pub(crate) fn reset_table<S: Schema>(world: &mut World) {
    SystemState::<TableCommands<S>>::new(world).get_mut(world).reset();
}
