//! Bullets as flat columns, changed through a mutation buffer that cleanup applies in bulk.
//!
//! Start with `examples/from_scratch.rs`. Then read `tick`, `table`, `commands`, `buffer`, `cleanup`
//! and `render::sync`, in that order. The rest is what makes them fast.

mod buffer;
mod cleanup;
mod clock;
mod commands;
mod geometry;
mod grid;
mod hash;
mod ids;
mod kernels;
mod key;
pub(crate) mod parallel;
mod projectile;
mod registry;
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
    grid::Grid,
    hash::StateHash,
    kernels::{Kernel, Limits, Motion, prefetch, prefetch_whole},
    projectile::{CommonColumns, NEVER, projectile},
    registry::{AnyTable, Layer, TableSetup, add_table, reset_table, reset_tables, tables},
    row_set::{BLOCK, RowSet, ones},
    schema::Column,
    tick::{AfterTick, Cleanup, TickCost, run_cleanup, run_one_tick},
};
pub use self::{
    clock::{TICKS_PER_SECOND, TickClock},
    commands::{BulletCommands, Row, ShotCommands, TableCommands},
    geometry::{Hitbox, Zone, heading},
    ids::Id,
    key::Key,
    projectile::{Bullet, BulletColumns, Projectile, Shot, ShotColumns},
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
        let setup = |layer| TableSetup {
            capacity: self.capacity,
            layer: Some(layer),
            hashed_from: Some(1),
        };
        add_table::<Bullet>(app, setup(Layer::BULLETS));
        add_table::<Shot>(app, setup(Layer::SHOTS));
    }
}
