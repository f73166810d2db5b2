//! The music, one score to a file. The stages get slower, lower and darker as they descend.

mod boss;
mod dram;
mod l1;
mod l2;
mod l3;
mod swap;
mod title;

use super::notation::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    Title,
    /// Counted from 0. Numbers past the last stage wrap round.
    Stage(usize),
    Boss,
}

/// The title, the boss, then the stages in order.
pub(super) const SCORES: [&Score; 7] =
    [&title::SCORE, &boss::SCORE, &l1::SCORE, &l2::SCORE, &l3::SCORE, &dram::SCORE, &swap::SCORE];

const FIRST_STAGE: usize = 2;

impl Track {
    /// The track's place in [`SCORES`].
    pub(super) fn index(self) -> usize {
        match self {
            Self::Title => 0,
            Self::Boss => 1,
            Self::Stage(stage) => FIRST_STAGE + stage % (SCORES.len() - FIRST_STAGE),
        }
    }
}
