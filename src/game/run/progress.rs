//! Where a run has got to.

use bevy::prelude::*;

use crate::{
    bullets::Key,
    game::{Rules, RunSetup, content::GarbagePlan},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Playing,
    /// A stage is cleared, and `Stats::last_stage` is on show. It passes by itself.
    Results,
    /// Out of lives. It waits for an input of `CONTINUE` or `GIVE_UP`.
    OfferingContinue,
    GameOver,
    /// The campaign is cleared.
    Ending,
    /// A practised stage or attack is cleared.
    PracticeOver,
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Run {
    pub setup: RunSetup,
    pub phase: Phase,
    /// An index into `Content::stages`.
    pub stage: usize,
    /// The number of ticks in which the run was live.
    pub ticks: u32,
    /// BulletML's `$rank`. It comes from the difficulty, unless a check has set another.
    pub rank: f32,
    /// How many rows could hurt the ship after the last cleanup. In a tick, it is the same in any mode.
    pub hostile_rows: usize,
    /// A boss has just gone, and its drops are being drawn in.
    pub(crate) is_aftermath: bool,
    /// How much garbage the current stage has, if any.
    pub(crate) garbage: Option<GarbagePlan>,
}

impl Run {
    /// Whether the ship is still being flown.
    pub fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Results)
    }

    /// Whether a person is steering the ship. It does not tell a playback from live play.
    pub fn is_flown_by_hand(&self) -> bool {
        self.is_live() && !self.setup.autopilot
    }

    /// Whether there is anything to dodge.
    pub fn is_under_fire(&self) -> bool {
        self.hostile_rows > 0 && self.is_live()
    }

    /// Whether it has ended for good, with no continue on offer.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::GameOver || self.is_cleared()
    }

    pub fn is_cleared(&self) -> bool {
        matches!(self.phase, Phase::Ending | Phase::PracticeOver)
    }

    /// A stage with garbage has marking, committing
    /// and the difficulty's score multiplier. One without it plays as in the first release.
    pub fn has_commit_rules(&self) -> bool {
        self.garbage.is_some()
    }

    /// Whether points follow risk: garbage has a worth, commits chain and parry, and marked garbage
    /// slows bullets. Thrash keeps the plain commit, so that its scores stay comparable.
    pub fn has_risk_rules(&self) -> bool {
        self.has_commit_rules()
            && self.setup.rules >= Rules::THIRD
            && !self.setup.course.is_thrash()
    }

    /// Randomness for whatever happens in this tick.
    pub(crate) fn key(&self) -> Key {
        Key::new(self.setup.seed).child(self.ticks)
    }
}

pub(super) fn count_tick(mut run: ResMut<Run>) {
    run.ticks += 1;
}
