//! Recording the run that is being played.

use bevy::prelude::*;

use super::{Replay, Tape, pulse};
use crate::game::{Content, Run, Summary, TickInput, summary::state_hash};

#[derive(Resource)]
pub(in crate::game) struct Recorder {
    tape: Tape,
    /// Set when the run has ended or the tape is full. Later ticks are not recorded.
    ending: Option<Summary>,
}

impl Recorder {
    /// For the run that has just been set up in `world`.
    pub fn new(world: &mut World) -> Self {
        Self { tape: Tape { hashes: vec![state_hash(world)], ..default() }, ending: None }
    }
}

pub(in crate::game) fn record_tick(world: &mut World) {
    world.try_resource_scope(|world, mut recorder: Mut<Recorder>| {
        let Recorder { tape, ending: ending @ None } = &mut *recorder else { return };
        tape.inputs.push(*world.resource::<TickInput>());
        tape.pulses.push(pulse(world));
        if tape.inputs.len().is_multiple_of(Tape::TICKS_PER_HASH) {
            tape.hashes.push(state_hash(world));
        }
        if world.resource::<Run>().is_over() || tape.inputs.len() == Tape::MOST_TICKS {
            *ending = Some(Summary::of(world));
        }
    });
}

impl Replay {
    /// The run up to now, unless there is none or it is itself a playback. Call it after cleanup.
    pub fn so_far(world: &mut World) -> Option<Self> {
        let Recorder { tape, ending } = world.get_resource()?;
        let (tape, ending) = (tape.clone(), *ending);
        Some(Self {
            setup: world.resource::<Run>().setup,
            content: world.resource::<Content>().clone(),
            tape,
            summary: ending.unwrap_or_else(|| Summary::of(world)),
        })
    }
}
