//! Replays: all that is needed to play a run again, and to prove that it went the same way.

mod playback;
mod recorder;

use bevy::prelude::*;

pub(crate) use self::playback::{Desync, Playback, start_playback};
pub(super) use self::{
    playback::{check_tick, feed_input, stop_playback},
    recorder::{Recorder, record_tick},
};
use super::{Content, RunSetup, Summary, TickInput, summary::outline_hash};
use crate::bullets::{StateHash, TICKS_PER_SECOND};

/// Raise this with any change to the code that makes the same inputs play differently.
/// A change to a stage or a pattern needs no such thing, because a replay carries its own.
pub(crate) const RULES_VERSION: u32 = 1;

/// One run, from its first tick.
#[derive(Clone)]
pub(crate) struct Replay {
    /// With `content` and the rules, this decides the starting state.
    pub setup: RunSetup,
    pub content: Content,
    pub tape: Tape,
    /// Of the state after the last tick.
    pub summary: Summary,
}

/// What was recorded as the ticks went by.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tape {
    /// One for each tick.
    pub inputs: Vec<TickInput>,
    /// One for each tick, from the cheap hash. These tell in which tick two runs parted.
    pub pulses: Vec<u16>,
    /// The full hash at the start, and after every `TICKS_PER_HASH` ticks.
    pub hashes: Vec<StateHash>,
}

impl Tape {
    pub const TICKS_PER_HASH: usize = 600;
    /// A day of play. The recording stops there, and the run goes on.
    pub const MOST_TICKS: usize = 24 * 3_600 * TICKS_PER_SECOND as usize;
}

fn pulse(world: &World) -> u16 {
    outline_hash(world).0 as u16
}
