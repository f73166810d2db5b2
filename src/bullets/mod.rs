//! The simulation half of the plugin: tables of flat columns, and the ways to change them.
//!
//! Start with `examples/from_scratch.rs`. Then read `tick`, `columns`, `table`, `commands`, `sweep`,
//! `mutation`, `cleanup` and `render::sync`, in that order. Other files add ids, collision with entities,
//! lasers, snapshots and looks, and `kernels` holds the vectorised loops.

#[macro_use]
mod macros;

mod appearance;
mod buffer;
mod cleanup;
mod clock;
mod collision;
mod column_set;
mod columns;
mod commands;
mod duplicate_keys;
mod geometry;
mod grid;
mod ids;
mod kernels;
mod key;
mod laser;
mod mutation;
pub(crate) mod parallel;
mod projectile;
mod registry;
mod row;
mod row_set;
mod schedules;
mod schema;
mod shift_budget;
mod snapshot;
mod strategy;
mod style;
mod sweep;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod tick;
mod tick_input;
mod warnings;

use bevy::prelude::*;

pub use self::{
    appearance::{Appearance, Blend, Overview},
    clock::{TICKS_PER_SECOND, TickClock},
    collision::{
        hits::Hit,
        target::Target,
        targets::{Contact, Targets},
    },
    columns::{Bullet, BulletColumns, Shot, ShotColumns},
    commands::{BulletCommands, ShotCommands, TableCommands},
    geometry::{Hitbox, Zone, heading},
    grid::{
        cells::Cells,
        flow::Flow,
        neighbours::Neighbours,
        values::Grid,
        walls::{WallContact, Walls},
    },
    ids::Id,
    key::Key,
    laser::{Laser, LaserPlugin, LaserSet, Lasers},
    projectile::{Projectile, macro_support},
    registry::{TablePlugin, reset_tables},
    row::Row,
    schedules::{AfterTick, CleanupSet, Tick},
    schema::Schema,
    snapshot::Snapshot,
    strategy::{Mode, Removal, Sorting, Strategy},
    style::{Shape, Style, Tint},
    sweep::Departure,
    table::{Table, Totals},
    tick::run_one_tick,
};
pub(crate) use self::{
    appearance::{Layer, Sheet},
    buffer::MutationBuffer,
    clock::MOST_TICKS_PER_FRAME,
    collision::{
        circle_grid::BATCH,
        target::{Positions, TargetMoves},
        target_index::{Listed, TargetIndex},
    },
    kernels::{Flags, Kernel, LINE_BYTES, Limits, Motion, prefetch, prefetch_whole, scatter},
    projectile::CommonColumns,
    registry::{reset_table, save_with_table, tables},
    row_set::{BLOCK, RowSet, ones},
    schedules::Cleanup,
    schema::Column,
    shift_budget::{ShiftBudget, ShiftTimer},
    tick::{TickCost, run_cleanup},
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

    /// Lets each table hold `capacity` rows instead of ten million, your own included, unless its
    /// [`TablePlugin`] has a limit. None is allocated up front.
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
        registry::set_usual_capacity(app.world_mut(), self.capacity);
        app.add_plugins((
            tick::plugin,
            TablePlugin::<Bullet>::default(),
            TablePlugin::<Shot>::default(),
        ));
        let mut shots = app.world_mut().resource_mut::<Appearance<Shot>>();
        (shots.z, shots.opacity) = (500.0, 0.43);
    }
}
