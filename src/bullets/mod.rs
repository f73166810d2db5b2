//! Bullets as flat columns, changed through a mutation buffer that cleanup applies in bulk.
//!
//! Read `schema`, `table`, `buffer` and `cleanup` first, in that order. The tricks are in `kernels`.

mod buffer;
mod cleanup;
mod clock;
mod commands;
mod crew;
mod geometry;
mod grid;
mod hash;
mod ids;
mod kernels;
mod key;
pub(crate) mod parallel;
mod projectile;
mod row;
mod row_set;
mod rows;
mod schema;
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
    geometry::heading,
    grid::Grid,
    hash::StateHash,
    kernels::{Kernel, Limits, Motion, prefetch, prefetch_whole},
    projectile::{Appearance, NEVER, Projectile, projectile},
    row_set::{BLOCK, RowSet, ones},
    schema::{Column, Schema, schema},
    tick::{AfterTick, Cleanup, TickCost, run_cleanup, run_one_tick},
};
pub use self::{
    clock::{TICKS_PER_SECOND, TickClock},
    commands::{BulletCommands, TableCommands},
    geometry::{Hitbox, Zone},
    ids::Id,
    key::Key,
    projectile::{Bullet, BulletColumns, Shot, ShotColumns},
    row::Row,
    strategy::{Mode, Removal, Strategy},
    style::{Shape, Style, Tint},
    table::{Table, Totals},
    tick::{CleanupSet, Tick},
};

/// The simulation: the [`Tick`] schedule, and a table each for [`Bullet`] and [`Shot`].
///
/// It needs no window. Add [`BulletRenderPlugin`](crate::BulletRenderPlugin) to draw.
pub struct BulletPlugin {
    capacity: usize,
}

impl BulletPlugin {
    pub(crate) const DEFAULT_CAPACITY: usize = 10_000_000;

    /// Lets each table hold `capacity` rows instead of ten million. Memory follows use, not this.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { capacity }
    }
}

impl Default for BulletPlugin {
    fn default() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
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
