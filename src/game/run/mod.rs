//! A run: how it is set up, started and ended, how far it has got, and what it came to.

mod capacity;
pub(super) mod director;
pub(super) mod faults;
pub(super) mod lifecycle;
pub(super) mod progress;
pub(super) mod row_counts;
pub(super) mod saved_state;
pub(super) mod setup;
pub(super) mod stage_start;
mod stage_state;
pub(super) mod summary;

use bevy::{ecs::schedule::ExecutorKind, prelude::*};

use self::{
    director::Director,
    progress::Run,
    row_counts::RowCounts,
    saved_state::{EndRun, add_run_state},
};
use super::{
    Arena,
    steps::{CountSet, Step},
};
use crate::bullets::{AfterTick, Tick};

pub(super) fn plugin(app: &mut App) {
    app.edit_schedule(EndRun, |it| _ = it.set_executor_kind(ExecutorKind::SingleThreaded));
    add_run_state::<Run>(app);
    add_run_state::<Arena>(app);
    add_run_state::<Director>(app);
    add_run_state::<RowCounts>(app);
    let direct = director::direct.run_if(resource_exists::<Director>);
    let count = (row_counts::count_rows, stage_start::open_next_stage)
        .chain()
        .run_if(resource_exists::<Run>);
    app.add_systems(Tick, faults::collect.in_set(Step::Prepare))
        .add_systems(Tick, progress::count_tick.in_set(Step::Decide))
        .add_systems(Tick, direct.in_set(Step::Arrive))
        .add_systems(AfterTick, count.in_set(CountSet));
}
