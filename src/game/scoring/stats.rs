//! What is counted for the results. None of it affects play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::Effect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub deaths: u32,
    pub bombs_used: u32,
    pub graze: u32,
    pub attacks_faced: u32,
    /// Attacks beaten with no hit and no bomb.
    pub bonuses: u32,
    pub commits: u32,
    /// The commits that removed a bullet which was about to hit.
    pub parries: u32,
    pub cells_carved: u64,
    pub limbs_cut: u32,
}

impl Tally {
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            deaths: self.deaths - earlier.deaths,
            bombs_used: self.bombs_used - earlier.bombs_used,
            graze: self.graze - earlier.graze,
            attacks_faced: self.attacks_faced - earlier.attacks_faced,
            bonuses: self.bonuses - earlier.bonuses,
            commits: self.commits - earlier.commits,
            parries: self.parries - earlier.parries,
            cells_carved: self.cells_carved - earlier.cells_carved,
            limbs_cut: self.limbs_cut - earlier.limbs_cut,
        }
    }
}

/// Where points come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Commits,
    Bonuses,
    Pickups,
    Fighting,
    Survival,
}

impl Source {
    pub const ALL: [Self; 5] =
        [Self::Commits, Self::Bonuses, Self::Pickups, Self::Fighting, Self::Survival];
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stats {
    /// Since the run began.
    pub total: Tally,
    /// The tally of the stage that was cleared last.
    pub last_stage: Tally,
    pub peak_bullets: usize,
    pub largest_commit: u32,
    /// The points from each `Source`. They add up to the score.
    pub points: [u64; Source::ALL.len()],
    /// What took each life.
    pub lost_to: Vec<String>,
    /// The experiment of the latest boss to leave the field, among those that have one.
    #[serde(skip)]
    pub experiment: Option<Effect>,
    pub(crate) points_at_attack_start: u64,
}
