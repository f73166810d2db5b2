//! How many rows a run has held, tick by tick, and what it has committed.

use bevy::prelude::*;
use serde::Serialize;

use crate::game::{GameTables, Run, Stats, Tide, Upgrades, tables::list::hashed_tables};

/// The number of rows in each tick in which the run was live.
#[derive(Resource, Clone, Default)]
pub(super) struct RowCounts(Vec<u32>);

/// Figures that are printed beside a `Summary`, and that no replay has to match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct RowFigures {
    pub median_rows: u32,
    pub peak_rows: u32,
    pub commits: u32,
    pub largest_commit: u32,
    #[serde(flatten)]
    pub swarm: Option<SwarmFigures>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct SwarmFigures {
    pub median_hostile: u32,
    pub peak_hostile: u32,
    pub converted: u64,
    pub upgrades: Vec<&'static str>,
}

impl RowFigures {
    pub fn of(world: &World) -> Self {
        let (counts, stats) = (&world.resource::<RowCounts>().0, world.resource::<Stats>());
        Self {
            median_rows: median(counts.clone()),
            peak_rows: counts.iter().copied().max().unwrap_or(0),
            commits: stats.total.commits,
            largest_commit: stats.largest_commit,
            swarm: world.get_resource::<Tide>().map(|tide| SwarmFigures {
                median_hostile: median(tide.seconds.iter().map(|it| it[0]).collect()),
                peak_hostile: tide.peaks[0],
                converted: tide.converted,
                upgrades: world.resource::<Upgrades>().taken.iter().map(|it| it.name()).collect(),
            }),
        }
    }
}

fn median(mut counts: Vec<u32>) -> u32 {
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied().unwrap_or(0)
}

pub(super) fn count_rows(world: &mut World) {
    let hostile = world.resource::<GameTables>().hostile().map(|it| (it.len)(world)).sum();
    world.resource_mut::<Run>().hostile_rows = hostile;
    let mut stats = world.resource_mut::<Stats>();
    stats.peak_bullets = stats.peak_bullets.max(hostile);
    let rows = hashed_tables(world).map(|table| (table.len)(world)).sum::<usize>() as u32;
    let ticks = world.resource::<Run>().ticks as usize;
    let counts = &mut world.resource_mut::<RowCounts>().0;
    counts.extend((counts.len() < ticks).then_some(rows));
}
