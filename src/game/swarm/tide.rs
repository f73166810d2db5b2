//! The sizes of the two swarms over a run, for the HUD and the results. It does not affect play.

use bevy::prelude::*;

use super::units::{Ally, Hostile};
use crate::{
    bullets::{TICKS_PER_SECOND, TableCommands},
    game::Run,
};

#[derive(Resource, Clone, Default)]
pub(crate) struct Tide {
    /// The hostile units and the allies now, and once in each second of the run.
    pub now: [u32; 2],
    pub seconds: Vec<[u32; 2]>,
    pub peak_hostile: u32,
    pub converted: u64,
}

impl Tide {
    pub fn median_hostile(&self) -> u32 {
        let mut all = Vec::from_iter(self.seconds.iter().map(|it| it[0]));
        all.sort_unstable();
        all.get(all.len() / 2).copied().unwrap_or(0)
    }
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
        tide.peak_hostile = tide.peak_hostile.max(now[0]);
        tide.seconds.extend(run.ticks.is_multiple_of(TICKS_PER_SECOND).then_some(now));
    }
}
