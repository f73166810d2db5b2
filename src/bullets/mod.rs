//! Bullets as flat columns, changed through a mutation buffer that cleanup applies in bulk.
//!
//! Read `schema`, `table`, `commands`, `editor`, `buffer`, `cleanup` and `sweep`, in that order.
//! The tricks are in `kernels`.

mod buffer;
mod cleanup;
mod clock;
mod column_set;
mod commands;
mod crew;
mod editor;
mod geometry;
mod grid;
mod hash;
mod ids;
mod immediate;
mod kernels;
mod key;
pub(crate) mod parallel;
mod projectile;
mod row;
mod row_set;
mod schema;
mod steering;
mod strategy;
mod style;
mod sweep;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod tick;

use bevy::prelude::*;

pub(crate) use self::{
    buffer::MutationBuffer,
    commands::reset_table,
    grid::Grid,
    hash::StateHash,
    kernels::{Kernel, Limits, Motion, prefetch, prefetch_whole},
    projectile::{CommonColumns, NEVER, projectile},
    row_set::{BLOCK, RowSet, ones},
    schema::{Column, schema},
    tick::{AfterTick, Cleanup, TickCost, run_cleanup, run_one_tick},
};
pub use self::{
    clock::{TICKS_PER_SECOND, TickClock},
    commands::{BulletCommands, ShotCommands, TableCommands},
    geometry::{Hitbox, Zone, heading},
    ids::Id,
    key::Key,
    projectile::{Bullet, BulletColumns, Projectile, Shot, ShotColumns},
    row::Row,
    schema::Schema,
    strategy::{Mode, Removal, Strategy},
    style::{Shape, Style, Tint},
    table::{Table, Totals},
    tick::{CleanupSet, Tick},
};

/// The simulation: the [`Tick`] schedule, and a table each for [`Bullet`] and [`Shot`].
///
/// Nothing moves or expires until one of your systems calls [`sweep`](TableCommands::sweep).
/// It needs no window, as the [crate's example](crate) shows. Add
/// [`BulletRenderPlugin`](crate::BulletRenderPlugin) to draw.
#[derive(Debug)]
pub struct BulletPlugin {
    capacity: usize,
}

impl BulletPlugin {
    pub(crate) const DEFAULT_CAPACITY: usize = 10_000_000;

    /// Lets each table hold `capacity` rows instead of ten million. Memory follows use, not this.
    pub fn with_max_rows(capacity: usize) -> Self {
        Self { capacity }
    }
}

impl Default for BulletPlugin {
    fn default() -> Self {
        Self::with_max_rows(Self::DEFAULT_CAPACITY)
    }
}

impl Plugin for BulletPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Strategy>().add_plugins(tick::plugin);
        add_table::<Bullet>(app, self.capacity);
        add_table::<Shot>(app, self.capacity);
    }
}

/// Adds the table, the mutation buffer and the cleanup system for one schema.
pub(crate) fn add_table<S: Schema>(app: &mut App, capacity: usize) {
    let strategy = *app.world().resource::<Strategy>();
    app.insert_resource(Table::<S>::new(capacity, strategy))
        .init_resource::<MutationBuffer<S>>()
        .add_systems(Cleanup, cleanup::cleanup::<S>);
}
