//! A replay in memory.

use bevy::prelude::*;

use crate::{
    bullets::TICKS_PER_SECOND,
    game::{Content, RunSetup, StageStart, Summary, TickInput, run::summary::cheap_hash},
    hash::StateHash,
};

/// One run, from its first tick.
#[derive(Clone)]
pub(crate) struct Replay {
    /// With `content`, this decides the starting state.
    pub setup: RunSetup,
    pub content: Content,
    pub recording: Recording,
    /// The summary of the state after the last tick.
    pub summary: Summary,
}

/// What was recorded as the ticks went by.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Recording {
    /// One for each tick.
    pub inputs: Vec<TickInput>,
    /// One for each tick, from `cheap_hash`. They show in which tick two runs first differ.
    pub tick_checks: Vec<u16>,
    /// The full hash at the start, and after every `TICKS_PER_HASH` ticks.
    pub hashes: Vec<StateHash>,
    /// One for each stage of a campaign after the first, in order.
    pub stage_starts: Vec<StageStart>,
}

impl Recording {
    pub const TICKS_PER_HASH: usize = 600;
    /// A day of play. The recording stops there, and the run goes on.
    pub const MOST_TICKS: usize = 24 * 3_600 * TICKS_PER_SECOND as usize;

    /// Forgets all after the first `ticks`.
    pub(super) fn truncate(&mut self, ticks: usize) {
        self.inputs.truncate(ticks);
        self.tick_checks.truncate(ticks);
        self.hashes.truncate(1 + ticks / Self::TICKS_PER_HASH);
        self.stage_starts.retain(|it| it.tick <= ticks);
    }

    /// The starts of the stages of which at least one tick was played.
    pub fn openable_stages(&self) -> impl DoubleEndedIterator<Item = &StageStart> {
        self.stage_starts.iter().filter(|it| it.tick < self.inputs.len())
    }
}

pub(super) fn tick_check(world: &World) -> u16 {
    cheap_hash(world).0 as u16
}
