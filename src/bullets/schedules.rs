//! The schedules and the set that systems go in. `tick.rs` runs them.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

/// The schedule that runs once per tick, before `Update`. Put bullet systems here.
///
/// When it starts, every mutation buffer is empty. It may run several times in a frame, or not at
/// all, and Bevy's resources are adjusted for that. `Res<Time>` advances by one tick. A key or a
/// button is `just_pressed` in exactly one tick. An event is kept until a whole tick has run.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// Holds the `cleanup` system of every table. `TablePlugin` puts it there.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cleanup;

/// Runs once for each tick, after its cleanup and outside its timing. No change is pending.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AfterTick;

/// The frame's last cleanup, in `PostUpdate`. After it, every table is up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CleanupSet;
