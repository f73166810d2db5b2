//! Playing a replay, and checking each tick against its record.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Recorder, Replay, Tape, pulse};
use crate::{
    bullets::TickClock,
    game::{
        Content, Summary, TickInput, autopilot::Autopilot, end_run, start_run, summary::state_hash,
    },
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
    /// The game's own content, which the replay's has taken the place of.
    displaced: Content,
}

/// Ends whatever was running, and starts the replay.
pub(crate) fn start_playback(world: &mut World, replay: Arc<Replay>) {
    end_run(world);
    let displaced = std::mem::replace(&mut *world.resource_mut(), replay.content.clone());
    start_run(world, replay.setup);
    world.remove_resource::<Autopilot>();
    world.remove_resource::<Recorder>();
    let verdict = judge(world, &replay, 0);
    world.insert_resource(Playback { replay, played: 0, verdict, displaced });
}

pub(in crate::game) fn stop_playback(world: &mut World) {
    if let Some(playback) = world.remove_resource::<Playback>() {
        world.insert_resource(playback.displaced);
    }
}

pub(in crate::game) fn feed_input(playback: Res<Playback>, mut input: ResMut<TickInput>) {
    *input = playback.replay.tape.inputs.get(playback.played).copied().unwrap_or_default();
}

pub(in crate::game) fn check_tick(world: &mut World) {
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

/// The verdict on the state after `tick`, if it is time for one.
fn judge(world: &mut World, replay: &Replay, tick: usize) -> Option<Result<Summary, Desync>> {
    let Tape { inputs, pulses, hashes } = &replay.tape;
    let is_last = tick == inputs.len();
    let differs = (tick > 0 && pulses[tick - 1] != pulse(world))
        || (tick.is_multiple_of(Tape::TICKS_PER_HASH)
            && hashes[tick / Tape::TICKS_PER_HASH] != state_hash(world))
        || (is_last && replay.summary != Summary::of(world));
    if differs { Some(Err(Desync { tick })) } else { is_last.then_some(Ok(replay.summary)) }
}
