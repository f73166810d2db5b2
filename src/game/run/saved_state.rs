//! Making a resource part of a run's state.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::bullets::Snapshot;

/// Runs when a run ends. Its systems remove what the run has left in the world.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EndRun;

/// Has `R` saved with every checkpoint, and removed when the run ends.
pub(crate) fn add_run_state<R: Resource + Clone>(app: &mut App) {
    Snapshot::include_resource::<R>(app);
    app.add_systems(EndRun, |world: &mut World| _ = world.remove_resource::<R>());
}
