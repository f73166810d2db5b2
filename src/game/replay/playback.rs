//! Playing a replay, and checking each tick against its record.

use std::sync::Arc;

use bevy::prelude::*;

use super::recording::{Recording, Replay, tick_check};
use crate::{
    bullets::TickClock,
    game::{StageStart, Summary, TickInput, run::summary::state_hash},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run differs from its recording at tick {tick}")]
pub(crate) struct Desync {
    /// 0 is the starting state.
    pub tick: usize,
}

/// Exists while the run is a replay.
#[derive(Resource)]
pub(crate) struct Playback {
    pub replay: Arc<Replay>,
    /// How many ticks have been played.
    pub played: usize,
    /// Set at the end, or at the first difference. The clock is then paused.
    pub verdict: Option<Result<Summary, Desync>>,
}

impl Playback {
    /// Starts playing `replay` on the run that has just been set up in `world`.
    pub(crate) fn new(world: &mut World, replay: Arc<Replay>) -> Self {
        Self { verdict: judge(world, &replay, 0), replay, played: 0 }
    }
}

pub(super) fn feed_input(playback: Res<Playback>, mut input: ResMut<TickInput>) {
    *input = playback.replay.recording.inputs.get(playback.played).copied().unwrap_or_default();
}

pub(super) fn check_tick(world: &mut World) {
    world.try_resource_scope(|world, mut playback: Mut<Playback>| {
        if playback.verdict.is_none() {
            playback.played += 1;
            playback.verdict = judge(world, &playback.replay, playback.played);
        }
        if playback.verdict.is_some() {
            world.resource_mut::<TickClock>().set_paused(true);
        }
    });
}

/// Checks the state after `tick` against the record. `None` while it matches and ticks remain.
fn judge(world: &mut World, replay: &Replay, tick: usize) -> Option<Result<Summary, Desync>> {
    let Recording { inputs, tick_checks, hashes, stage_starts } = &replay.recording;
    let stage_start = stage_starts.iter().find(|it| it.tick == tick);
    let ending = (tick == inputs.len()).then(|| Summary::of(world));
    let differs = (tick > 0 && tick_checks[tick - 1] != tick_check(world))
        || (tick.is_multiple_of(Recording::TICKS_PER_HASH)
            && hashes[tick / Recording::TICKS_PER_HASH] != state_hash(world))
        || stage_start != StageStart::of(world).as_ref()
        // A run that was cut off had no chance to take the full hash.
        || ending.is_some_and(|full| ![full, Summary::cheap(world)].contains(&replay.summary));
    if differs { Some(Err(Desync { tick })) } else { ending.map(Ok) }
}
