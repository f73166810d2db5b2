//! The simulation half of the plugin: tables of flat columns, and the ways to change them.
//!
//! Start with `examples/from_scratch.rs`. Then read `tick`, `columns`, `table`, `commands`, `sweep`,
//! `buffer`, `cleanup` and `render::sync`, in that order. Other files add ids, collision with entities,
//! lasers, snapshots and looks, and `kernels` holds the vectorised loops.

#[macro_use]
mod macros;

mod appearance;
mod buffer;
mod cleanup;
mod clock;
mod collision;
mod columns;
mod commands;
mod geometry;
mod grid;
mod ids;
mod kernels;
mod key;
mod laser;
pub(crate) mod parallel;
mod projectile;
mod registry;
mod row;
mod row_set;
mod schema;
mod shift_budget;
mod snapshot;
mod strategy;
mod style;
mod sweep;
mod table;
mod target;
mod target_index;
#[cfg(test)]
pub(crate) mod tests;
mod tick;

use bevy::prelude::*;

pub use self::{
    appearance::{Appearance, Blend, Overview},
    clock::{TICKS_PER_SECOND, TickClock},
    collision::{Contact, Hit, Targets},
    columns::{Bullet, BulletColumns, Shot, ShotColumns},
    commands::{BulletCommands, ShotCommands, TableCommands},
    geometry::{Hitbox, Zone, heading},
    ids::Id,
    key::Key,
    laser::{Laser, LaserPlugin, LaserSet, Lasers},
    projectile::{Projectile, macro_support},
    registry::{TablePlugin, reset_tables},
    row::Row,
    schema::Schema,
    snapshot::Snapshot,
    strategy::{Mode, Removal, Strategy},
    style::{Shape, Style, Tint},
    table::{Table, Totals},
    target::Target,
    tick::{AfterTick, CleanupSet, Tick, run_one_tick},
};
pub(crate) use self::{
    appearance::{Layer, Sheet},
    buffer::MutationBuffer,
    clock::MOST_TICKS_PER_FRAME,
    grid::BATCH,
    kernels::{Flags, Kernel, LINE_BYTES, Limits, Motion, prefetch, prefetch_whole, scatter},
    projectile::CommonColumns,
    registry::{reset_table, save_with_table, tables},
    row_set::{BLOCK, RowSet, ones},
    schema::Column,
    shift_budget::{ShiftBudget, ShiftTimer},
    table::Revision,
    target::Positions,
    target_index::{Listed, TargetIndex},
    tick::{Cleanup, TickCost, run_cleanup},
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
    pub(crate) const DEFAULT_CAPACITY: usize = registry::DEFAULT_CAPACITY;

    /// Lets each table hold `capacity` rows instead of ten million. None is allocated up front.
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
        app.add_plugins((
            tick::plugin,
            TablePlugin::<Bullet>::with_max_rows(self.capacity),
            TablePlugin::<Shot>::with_max_rows(self.capacity),
        ));
        let mut shots = app.world_mut().resource_mut::<Appearance<Shot>>();
        (shots.z, shots.opacity) = (500.0, 0.43);
    }
}
