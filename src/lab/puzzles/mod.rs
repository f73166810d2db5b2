//! Eight small systems with too many cache misses, which a student rearranges by hand.
//!
//! A `Puzzle` has knobs, and an `Arrangement` sets them. `trace` lists the memory that the system then
//! reads, and the cache model counts the misses. So a score is the same on every machine.

mod arrangement;
mod grids;
mod passes;
mod puzzle;
mod structs;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use self::{
    arrangement::{Arrangement, Kind, Knob},
    puzzle::{LineUse, Puzzle, Score},
};

pub(crate) static PUZZLES: [&Puzzle; 8] = [
    &structs::HOT_AND_COLD,
    &grids::LOOP_ORDER,
    &structs::GAPS,
    &structs::LOOK_UPS,
    &passes::MERGING,
    &grids::TILES,
    &grids::PADDING,
    &passes::WHOLE_TICK,
];

/// One puzzle in one arrangement. As text it is a code such as `1-ac.bde`, or just `1` for the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// An index into `PUZZLES`.
    pub puzzle: usize,
    pub arrangement: Arrangement,
}

impl Solution {
    pub fn start(puzzle: usize) -> Self {
        Self { puzzle, arrangement: Arrangement::start(PUZZLES[puzzle].knobs) }
    }

    pub fn parse(code: &str) -> Result<Self, String> {
        let code = code.trim().to_ascii_lowercase();
        let (number, rest) = code.split_once('-').map_or((&*code, None), |it| (it.0, Some(it.1)));
        let puzzle = number.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        let puzzle = puzzle.filter(|&it| it < PUZZLES.len());
        let puzzle =
            puzzle.ok_or(format!("the puzzles are numbered from 1 to {}", PUZZLES.len()))?;
        let Some(rest) = rest else { return Ok(Self::start(puzzle)) };
        let arrangement = Arrangement::parse(rest, PUZZLES[puzzle].knobs);
        let mistake = format!(
            "this is not a code of puzzle {number}; they look like {}",
            Self::start(puzzle)
        );
        Ok(Self { puzzle, arrangement: arrangement.ok_or(mistake)? })
    }

    pub fn score(&self) -> Score {
        PUZZLES[self.puzzle].score(&self.arrangement)
    }
}

impl std::fmt::Display for Solution {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}-{}", self.puzzle + 1, self.arrangement)
    }
}
