//! The list of tables. A `TablePlugin` registers one, to be cleaned up, drawn, saved and reset.

use std::{any::TypeId, marker::PhantomData, sync::Arc};

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    Appearance, Cleanup, CommonColumns, Hit, Layer, Projectile, Schema, Strategy, Table,
    TableCommands, TickClock, Totals, cleanup::cleanup, collision::hits::HitQueues,
};

pub(super) const DEFAULT_CAPACITY: usize = 10_000_000;

/// The [`Table`] of a row type from [`projectile!`](crate::projectile!), with its mutation buffer,
/// its cleanup, its [`Appearance`] and its [`Hit`] events.
///
/// It needs [`BulletPlugin`](super::BulletPlugin), which adds the two built-in tables itself.
#[derive(Debug)]
pub struct TablePlugin<S> {
    /// With none, it takes `BulletPlugin`'s.
    capacity: Option<usize>,
    table: PhantomData<S>,
}

impl<S> TablePlugin<S> {
    /// Lets the table hold `capacity` rows, whatever `BulletPlugin`'s limit. None is allocated up front.
    pub fn with_max_rows(capacity: usize) -> Self {
        Self { capacity: Some(capacity), table: PhantomData }
    }
}

impl<S> Default for TablePlugin<S> {
    fn default() -> Self {
        Self { capacity: None, table: PhantomData }
    }
}

impl<S: Projectile> Plugin for TablePlugin<S> {
    fn build(&self, app: &mut App) {
        let strategy = *app.world_mut().get_resource_or_init::<Strategy>();
        let mut registry = app.world_mut().get_resource_or_init::<Registry>();
        let capacity = self.capacity.or(registry.capacity).unwrap_or(DEFAULT_CAPACITY);
        registry.tables.push(Entry {
            row_type: TypeId::of::<S>(),
            has_own_capacity: self.capacity.is_some(),
            get: |world| world.resource::<Table<S>>(),
            get_mut: |world| world.resource_mut::<Table<S>>().into_inner(),
            reset: reset_table::<S>,
            save: save_table::<S>,
            age_hits: HitQueues::<S>::begin_tick,
            swap_hits: HitQueues::<S>::swap,
            roll_back_hits: HitQueues::<S>::roll_back,
        });
        app.insert_resource(Table::<S>::new(capacity, strategy))
            .init_resource::<Appearance<S>>()
            .init_resource::<HitQueues<S>>()
            .add_event::<Hit<S>>()
            .add_systems(Cleanup, cleanup::<S>);
    }

    fn finish(&self, app: &mut App) {
        assert!(app.world().contains_resource::<TickClock>(), "TablePlugin needs BulletPlugin");
    }
}

/// A table of any row type.
pub(crate) trait AnyTable {
    fn row_type(&self) -> TypeId;
    fn common_columns(&self) -> CommonColumns<'_>;
    fn totals(&self) -> Totals;
    fn revision(&self) -> u64;
    /// How to draw the table, or `None` if it is not to be drawn.
    fn layer(&self, world: &World) -> Option<Layer>;

    fn set_max_rows(&mut self, rows: usize);
    fn begin_tick(&mut self, now: u32);
    /// Call it with the tick's number on entering a tick's schedule, and with `None` on leaving it.
    fn set_running_tick(&mut self, now: Option<u32>);
    fn follow_clock(&mut self, ticks: i32);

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

    fn revision(&self) -> u64 {
        self.rows.revision
    }

    fn layer(&self, world: &World) -> Option<Layer> {
        let appearance = world.get_resource::<Appearance<S>>().filter(|it| it.visible)?;
        let has_moved = self.swept_at == world.resource::<TickClock>().now();
        Some(Layer { has_moved, ..appearance.layer() })
    }

    fn set_max_rows(&mut self, rows: usize) {
        Table::set_max_rows(self, rows);
    }

    fn begin_tick(&mut self, now: u32) {
        (self.has_moved, self.sorting.is_due, self.warnings.now) = (false, true, now);
        self.warnings.check_unswept(S::common(self.rows.columns()));
    }

    fn set_running_tick(&mut self, now: Option<u32>) {
        (self.is_ticking, self.warnings.now) = (now.is_some(), now.unwrap_or(0));
    }

    fn follow_clock(&mut self, ticks: i32) {
        Table::follow_clock(self, ticks);
    }
}

/// Writes a saved copy of something back into the world.
pub(super) type Restorer = Arc<dyn Fn(&mut World) + Send + Sync>;

type Saver = fn(&World) -> Restorer;

/// One table, and what can be done to it without knowing its row type.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub row_type: TypeId,
    has_own_capacity: bool,
    get: fn(&World) -> &dyn AnyTable,
    pub get_mut: fn(&mut World) -> &mut dyn AnyTable,
    reset: fn(&mut World),
    save: Saver,
    pub age_hits: fn(&mut World, u32),
    pub swap_hits: fn(&mut World),
    pub roll_back_hits: fn(&mut World, u32, u32),
}

#[derive(Resource, Default)]
pub(super) struct Registry {
    tables: Vec<Entry>,
    /// `BulletPlugin`'s limit, once that has been added.
    capacity: Option<usize>,
    /// The resources that are saved with a table, each with that table's row type.
    companions: Vec<(TypeId, Saver)>,
    /// What `reset_tables` does besides emptying the tables.
    pub other_resets: Vec<fn(&mut World)>,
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

pub(super) fn for_each_table(world: &mut World, mut each: impl FnMut(Entry, &mut World)) {
    for index in 0..world.resource::<Registry>().tables.len() {
        each(world.resource::<Registry>().tables[index], world);
    }
}

/// Sets the limit of every table that has none of its own, whether it is added before or after.
pub(super) fn set_usual_capacity(world: &mut World, capacity: usize) {
    world.get_resource_or_init::<Registry>().capacity = Some(capacity);
    for_each_table(world, |entry, world| {
        if !entry.has_own_capacity {
            (entry.get_mut)(world).set_max_rows(capacity);
        }
    });
}

/// [`TableCommands::reset`] for every table. From a system, `commands.queue(reset_tables)`.
pub fn reset_tables(world: &mut World) {
    for_each_table(world, |entry, world| (entry.reset)(world));
    world.resource::<Registry>().other_resets.clone().iter().for_each(|reset| reset(world));
}

/// [`TableCommands::reset`], from outside a system.
pub(crate) fn reset_table<S: Schema>(world: &mut World) {
    SystemState::<TableCommands<S>>::new(world).get_mut(world).reset();
}
