//! What the player has in hand: lives, bombs, power and continues.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Course, RunSetup};

pub(crate) const START_LIVES: u32 = 3;
pub(crate) const START_BOMBS: u32 = 3;
pub(crate) const CONTINUES: u32 = 3;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stock {
    /// The ship in play counts as one.
    pub lives: u32,
    pub bombs: u32,
    /// From 0 to `MAX_POWER`.
    pub power: u32,
    pub continues: u32,
}

impl Stock {
    pub const POWER_PER_LEVEL: u32 = 100;
    pub const MAX_POWER: u32 = 3 * Self::POWER_PER_LEVEL;
    /// The most lives, and the most bombs, that the player can hold.
    pub const MAX_HELD: u32 = 8;

    pub(crate) fn new(RunSetup { course, extra_lives, .. }: RunSetup, stage: usize) -> Self {
        // Practice begins with about the power that a campaign would have brought.
        let levels = match course {
            Course::Campaign | Course::Swarm(_) | Course::DailySwarm(_) => 0,
            Course::Stage(_) | Course::Extra => stage as u32,
            Course::Attack { .. } | Course::Endless | Course::Daily(_) => stage as u32 + 1,
        };
        Self {
            lives: Self::first_lives(extra_lives),
            bombs: START_BOMBS,
            power: (levels * Self::POWER_PER_LEVEL).min(Self::MAX_POWER),
            continues: if course == Course::Campaign { CONTINUES } else { 0 },
        }
    }

    pub(super) fn first_lives(extra: u8) -> u32 {
        (START_LIVES + u32::from(extra)).min(Self::MAX_HELD)
    }

    /// From 1 to 4.
    pub fn power_level(&self) -> u32 {
        1 + self.power / Self::POWER_PER_LEVEL
    }
}
