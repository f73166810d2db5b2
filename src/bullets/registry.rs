//! The list of tables. A `TablePlugin` registers one, to be cleaned up, drawn, saved and reset.

use std::{any::TypeId, marker::PhantomData, sync::Arc};

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    AfterTick, Appearance, Cleanup, CommonColumns, Lasers, Layer, MutationBuffer, Projectile,
    Revision, Schema, Strategy, Table, TableCommands, TickClock, Totals, cleanup::cleanup,
    collision::Hit,
};

pub(super) const DEFAULT_CAPACITY: usize = 10_000_000;

/// The [`Table`] of a row type from [`projectile!`](crate::projectile!), with its mutation buffer,
/// its cleanup, its [`Appearance`] and its [`Hit`] events.
///
/// It needs [`BulletPlugin`](super::BulletPlugin), which adds the two built-in tables itself.
#[derive(Debug)]
pub struct TablePlugin<S> {
    capacity: usize,
    table: PhantomData<S>,
}

impl<S> TablePlugin<S> {
    /// Lets the table hold `capacity` rows instead of ten million. None is allocated up front.
    pub fn with_max_rows(capacity: usize) -> Self {
        Self { capacity, table: PhantomData }
    }
}

impl<S> Default for TablePlugin<S> {
    fn default() -> Self {
        Self::with_max_rows(DEFAULT_CAPACITY)
    }
}

impl<S: Projectile> Plugin for TablePlugin<S> {
    fn build(&self, app: &mut App) {
        let strategy = *app.world_mut().get_resource_or_init::<Strategy>();
        app.insert_resource(Table::<S>::new(self.capacity, strategy))
            .init_resource::<MutationBuffer<S>>()
            .init_resource::<Appearance<S>>()
            .add_event::<Hit<S>>()
            .add_systems(Cleanup, cleanup::<S>)
            .add_systems(AfterTick, age_hits::<S>.run_if(not(resource_exists::<Time<Virtual>>)));
        app.world_mut().get_resource_or_init::<Registry>().tables.push(Entry {
            row_type: TypeId::of::<S>(),
            get: |world| world.resource::<Table<S>>(),
            reset: reset_table::<S>,
            save: save_table::<S>,
        });
        save_with_table::<S, MutationBuffer<S>>(app);
    }

    fn finish(&self, app: &mut App) {
        assert!(app.world().contains_resource::<TickClock>(), "TablePlugin needs BulletPlugin");
    }
}

/// Drops old hits after each tick. In an app with a clock, Bevy does that every frame instead.
fn age_hits<S: Schema>(mut hits: ResMut<Events<Hit<S>>>) {
    hits.update();
}

/// A table of any row type.
pub(crate) trait AnyTable {
    fn row_type(&self) -> TypeId;
    fn common_columns(&self) -> CommonColumns<'_>;
    fn totals(&self) -> Totals;
    fn revision(&self) -> Revision;
    /// How to draw the table, or `None` if it is not to be drawn.
    fn layer(&self, world: &World) -> Option<Layer>;

    fn len(&self) -> usize {
        self.common_columns().x.len()
    }
}

impl<S: Projectile> AnyTable for Table<S> {
    fn row_type(&self) -> TypeId {
        TypeId::of::<S>()
    }

    fn common_columns(&self) -> CommonColumns<'_> {
        S::common(self.columns())
    }

    fn totals(&self) -> Totals {
        self.totals
    }

    fn revision(&self) -> Revision {
        self.rows.revision
    }

    fn layer(&self, world: &World) -> Option<Layer> {
        let appearance = world.get_resource::<Appearance<S>>().filter(|it| it.visible)?;
        let has_moved = self.swept_at == world.resource::<TickClock>().now();
        Some(Layer { has_moved, ..appearance.layer() })
    }
}

/// Writes a saved copy of something back into the world.
pub(super) type Restorer = Arc<dyn Fn(&mut World) + Send + Sync>;

type Saver = fn(&World) -> Restorer;

#[derive(Clone, Copy)]
struct Entry {
    row_type: TypeId,
    get: fn(&World) -> &dyn AnyTable,
    reset: fn(&mut World),
    save: Saver,
}

#[derive(Resource, Default)]
pub(super) struct Registry {
    tables: Vec<Entry>,
    /// The resources that are saved with a table, each with that table's row type.
    companions: Vec<(TypeId, Saver)>,
}

impl Registry {
    /// Each function that copies a table or a companion, with the table's row type.
    pub fn savers(&self) -> impl Iterator<Item = (TypeId, Saver)> {
        self.tables.iter().map(|it| (it.row_type, it.save)).chain(self.companions.iter().copied())
    }
}

/// Saves `R` in snapshots of the table of `S`. It is for a resource that holds rows or ids.
pub(crate) fn save_with_table<S: Schema, R: Resource + Clone>(app: &mut App) {
    let mut registry = app.world_mut().get_resource_or_init::<Registry>();
    registry.companions.push((TypeId::of::<S>(), save_resource::<R>));
}

fn save_resource<R: Resource + Clone>(world: &World) -> Restorer {
    let saved = world.resource::<R>().clone();
    Arc::new(move |world| *world.resource_mut() = saved.clone())
}

fn save_table<S: Schema>(world: &World) -> Restorer {
    let table = world.resource::<Table<S>>().copy();
    Arc::new(move |world| world.resource_mut::<Table<S>>().restore(&table))
}

/// Every table, in the order in which they were added.
pub(crate) fn tables(world: &World) -> impl Iterator<Item = &dyn AnyTable> {
    world.resource::<Registry>().tables.iter().map(|entry| (entry.get)(world))
}

/// [`TableCommands::reset`] for every table. From a system, `commands.queue(reset_tables)`.
pub fn reset_tables(world: &mut World) {
    for entry in world.resource::<Registry>().tables.clone() {
        (entry.reset)(world);
    }
    if let Some(mut lasers) = world.get_resource_mut::<Lasers>() {
        lasers.clear();
    }
}

/// [`TableCommands::reset`], from outside a system.
pub(crate) fn reset_table<S: Schema>(world: &mut World) {
    SystemState::<TableCommands<S>>::new(world).get_mut(world).reset();
}
