//! Recording the run that is being played.

use bevy::prelude::*;

use super::recording::{Recording, Replay, tick_check};
use crate::game::{Content, Run, Summary, TickInput, summary::state_hash};

#[derive(Resource)]
pub(in crate::game) struct Recorder {
    recording: Recording,
    /// Set when the run has ended or the recording is full. Later ticks are not recorded.
    ending: Option<Summary>,
}

impl Recorder {
    pub fn continuing(recording: Recording) -> Self {
        Self { recording, ending: None }
    }

    /// Forgets all after the first `ticks`.
    pub fn go_back_to(&mut self, ticks: usize) {
        self.recording.inputs.truncate(ticks);
        self.recording.tick_checks.truncate(ticks);
        self.recording.hashes.truncate(1 + ticks / Recording::TICKS_PER_HASH);
        self.ending = None;
    }

    /// For the run that has just been set up in `world`.
    pub fn new(world: &mut World) -> Self {
        Self { recording: Recording { hashes: vec![state_hash(world)], ..default() }, ending: None }
    }
}

pub(in crate::game) fn record_tick(world: &mut World) {
    world.try_resource_scope(|world, mut recorder: Mut<Recorder>| {
        let Recorder { recording, ending: ending @ None } = &mut *recorder else { return };
        recording.inputs.push(*world.resource::<TickInput>());
        recording.tick_checks.push(tick_check(world));
        if recording.inputs.len().is_multiple_of(Recording::TICKS_PER_HASH) {
            recording.hashes.push(state_hash(world));
        }
        if world.resource::<Run>().is_over() || recording.inputs.len() == Recording::MOST_TICKS {
            *ending = Some(Summary::of(world));
        }
    });
}

/// 0 if there is no run, or if it is itself a playback.
pub(crate) fn recorded_ticks(world: &World) -> usize {
    world.get_resource::<Recorder>().map_or(0, |recorder| recorder.recording.inputs.len())
}

impl Replay {
    /// The run up to now, unless there is none or it is itself a playback. Call it after cleanup.
    pub fn so_far(world: &mut World) -> Option<Self> {
        let Recorder { recording, ending } = world.get_resource()?;
        let (recording, ending) = (recording.clone(), *ending);
        Some(Self {
            setup: world.resource::<Run>().setup,
            content: world.resource::<Content>().clone(),
            recording,
            summary: ending.unwrap_or_else(|| Summary::of(world)),
        })
    }
}
