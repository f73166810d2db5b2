//! The gauge that marking fills and a commit empties. Players know it as the buffer.

use bevy::prelude::*;

use crate::{
    bullets::Zone,
    game::{Phase, Run, Ship},
};

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Gauge {
    /// The weight of all that has been marked since the last commit.
    pub size: u32,
    /// The same sum, with each weight multiplied by the risk at which it was marked.
    pub worth: u32,
    /// Ticks until it can be committed again.
    pub cooldown: u32,
    /// Energy towards the next Flush, up to `ENERGY_PER_FLUSH`.
    pub energy: u32,
    /// Where the ship marks in this tick.
    pub zones: Vec<Zone>,
}

impl Gauge {
    /// Nothing more is marked once `size` reaches this.
    pub const CAPACITY: u32 = 60_000;
    pub const ENERGY_PER_FLUSH: u32 = 1_000;

    /// How full the gauge is, from 0 to 1.
    pub fn fill(&self) -> f32 {
        Self::fill_of(self.size)
    }

    pub fn fill_of(size: u32) -> f32 {
        size.min(Self::CAPACITY) as f32 / Self::CAPACITY as f32
    }

    /// How large a commit of `size` looks and sounds, from 0 to 3.
    pub fn tier_of(size: u32) -> u8 {
        (3 * size.min(Self::CAPACITY) / Self::CAPACITY) as u8
    }

    /// The share of `full` that committing `size` pays. It is quadratic, so one batch beats two.
    pub(crate) fn payout(size: u32, full: u64) -> u64 {
        full * u64::from(size).pow(2) / u64::from(Self::CAPACITY).pow(2)
    }
}

/// Says where the ship marks. Room in the gauge is checked once a tick, so row order cannot matter.
pub(super) fn place_zones(mut gauge: ResMut<Gauge>, ship: Res<Ship>, run: Res<Run>) {
    gauge.cooldown = gauge.cooldown.saturating_sub(1);
    let is_marking = run.has_commit_rules() && run.phase == Phase::Playing && ship.is_flying();
    if is_marking && gauge.size < Gauge::CAPACITY {
        gauge.zones.extend((ship.kind.marking_zones)(ship.position, run.ticks));
    }
}
