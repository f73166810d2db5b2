//! Recording the run that is being played.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::recording::{Recording, Replay, tick_check};
use crate::game::{Content, Run, StageStart, Summary, TickInput, run::summary::state_hash};

/// The replay of the run, up to its last whole tick.
///
/// Clones share one replay. Whoever holds a clone can save the run even when the world has been
/// dropped, or left in the middle of a tick by a panic.
#[derive(Resource, Clone)]
pub(crate) struct Recorder(Arc<Mutex<Tape>>);

struct Tape {
    replay: Replay,
    /// Set when the run has ended or the recording is full. Later ticks are not recorded.
    has_ended: bool,
}

impl Recorder {
    /// Starts recording the run that has just been set up in `world`.
    pub(crate) fn start(world: &mut World) {
        let recording = Recording { hashes: vec![state_hash(world)], ..default() };
        Self::continue_from(world, recording, 0);
    }

    /// Keeps the first `ticks` of `recording`, and records on. The run must be at that tick.
    pub(crate) fn continue_from(world: &mut World, mut recording: Recording, ticks: usize) {
        recording.truncate(ticks);
        let (run, content) = (world.resource::<Run>(), world.resource::<Content>().clone());
        let (setup, has_ended) = (run.setup, run.is_over());
        let summary = if has_ended { Summary::of(world) } else { Summary::cheap(world) };
        let tape = Tape { replay: Replay { setup, content, recording, summary }, has_ended };
        world.insert_resource(Self(Arc::new(Mutex::new(tape))));
    }

    /// Cuts the recording to `ticks`, for a run that has just been rewound to that tick.
    pub(crate) fn go_back_to(world: &mut World, ticks: usize) {
        let (setup, summary) = (world.resource::<Run>().setup, Summary::cheap(world));
        let tape = &mut *world.resource::<Self>().tape();
        tape.replay.recording.truncate(ticks);
        (tape.replay.setup, tape.replay.summary, tape.has_ended) = (setup, summary, false);
    }

    /// The replay so far. It verifies, but only `Replay::so_far` is sure to have the full hash.
    pub fn replay(&self) -> Replay {
        self.tape().replay.clone()
    }

    pub fn has_ended(&self) -> bool {
        self.tape().has_ended
    }

    /// Nothing that can panic is done under the lock, so the tape is whole even after a panic.
    fn tape(&self) -> MutexGuard<'_, Tape> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn record_tick(world: &mut World) {
    if world.get_resource::<Recorder>().is_none_or(Recorder::has_ended) {
        return;
    }
    let (ticks, run) = (recorded_ticks(world) + 1, world.resource::<Run>());
    let (setup, has_ended) = (run.setup, run.is_over() || ticks == Recording::MOST_TICKS);
    let (input, check) = (*world.resource::<TickInput>(), tick_check(world));
    let hash = ticks.is_multiple_of(Recording::TICKS_PER_HASH).then(|| state_hash(world));
    let summary = if has_ended { Summary::of(world) } else { Summary::cheap(world) };
    let stage_start = StageStart::of(world);

    let tape = &mut *world.resource::<Recorder>().tape();
    tape.replay.recording.stage_starts.extend(stage_start);
    tape.replay.recording.inputs.push(input);
    tape.replay.recording.tick_checks.push(check);
    tape.replay.recording.hashes.extend(hash);
    (tape.replay.setup, tape.replay.summary, tape.has_ended) = (setup, summary, has_ended);
}

/// How many ticks have been recorded: 0 if there is no run, or if the run is a playback.
pub(crate) fn recorded_ticks(world: &World) -> usize {
    world.get_resource::<Recorder>().map_or(0, |it| it.tape().replay.recording.inputs.len())
}

impl Replay {
    /// The run up to now, unless there is none or it is itself a playback. Call it after cleanup.
    pub fn so_far(world: &mut World) -> Option<Self> {
        let recorder = world.get_resource::<Recorder>()?.clone();
        let summary = (!recorder.has_ended()).then(|| Summary::of(world));
        let (setup, content) = (world.resource::<Run>().setup, world.resource::<Content>().clone());
        let replay = &mut recorder.tape().replay;
        (replay.setup, replay.content) = (setup, content);
        replay.summary = summary.unwrap_or(replay.summary);
        Some(replay.clone())
    }
}
