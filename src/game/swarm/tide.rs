//! The sizes of the two swarms over a run, for the HUD and the results. It does not affect play.

use bevy::prelude::*;

use super::units::{Ally, Hostile};
use crate::{
    bullets::{TICKS_PER_SECOND, TableCommands},
    game::Run,
};

#[derive(Resource, Clone, Default)]
pub(crate) struct Tide {
    /// The hostile units and the allies now, once in each second of the run, and at their most.
    pub now: [u32; 2],
    pub seconds: Vec<[u32; 2]>,
    pub peaks: [u32; 2],
    pub converted: u64,
}

pub(super) fn record(
    mut tide: ResMut<Tide>,
    hostile: TableCommands<Hostile>,
    allies: TableCommands<Ally>,
    run: Res<Run>,
) {
    let now = [hostile.population() as u32, allies.population() as u32];
    tide.now = now;
    if run.is_live() {
        tide.peaks = [0, 1].map(|side| tide.peaks[side].max(now[side]));
        tide.seconds.extend(run.ticks.is_multiple_of(TICKS_PER_SECOND).then_some(now));
    }
}
