//! What is counted for the results. None of it affects play.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub deaths: u32,
    pub bombs_used: u32,
    pub graze: u32,
    pub attacks_faced: u32,
    /// Attacks beaten with no hit and no bomb.
    pub bonuses: u32,
    pub commits: u32,
    pub cells_carved: u64,
    pub limbs_cut: u32,
}

impl Tally {
    pub(super) fn since(self, earlier: Self) -> Self {
        Self {
            deaths: self.deaths - earlier.deaths,
            bombs_used: self.bombs_used - earlier.bombs_used,
            graze: self.graze - earlier.graze,
            attacks_faced: self.attacks_faced - earlier.attacks_faced,
            bonuses: self.bonuses - earlier.bonuses,
            commits: self.commits - earlier.commits,
            cells_carved: self.cells_carved - earlier.cells_carved,
            limbs_cut: self.limbs_cut - earlier.limbs_cut,
        }
    }
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    /// Since the run began.
    pub total: Tally,
    /// Of the stage that was cleared last.
    pub last_stage: Tally,
    pub peak_bullets: usize,
    pub largest_commit: u32,
}
