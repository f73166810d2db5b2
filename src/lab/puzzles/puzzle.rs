//! What makes up a puzzle, and scoring and timing an arrangement of it.

use std::hint::black_box;

use super::{
    arrangement::{Arrangement, Knob},
    trace::Trace,
};
use crate::lab::{
    cache_model::{CacheModel, LINE_BYTES, lines_of},
    spread::{Ratio, Spread},
    timing::pass_seconds,
};

/// The cache that scores every puzzle: 64 lines, or 4 KiB.
const SETS: usize = 16;
const WAYS: usize = 4;

pub(crate) struct Puzzle {
    pub title: &'static str,
    pub story: &'static str,
    pub hint: &'static str,
    /// It gives the answer away, so it is shown only once par is reached.
    pub lesson: &'static str,
    pub knobs: &'static [Knob],
    /// The misses that count as solving it, and the fewest that any arrangement has.
    pub par: u32,
    pub best: u32,
    /// The size of the data that is scored, and of that which is timed. A real cache is far larger.
    pub(super) sizes: [usize; 2],
    pub(super) trace: fn(&Arrangement, usize, &mut Trace),
    /// The code that an arrangement amounts to.
    pub rust: fn(&Arrangement) -> String,
}

pub(crate) struct Score {
    pub misses: u32,
    /// Each array's name and its cache lines.
    pub arrays: Vec<(String, Vec<LineUse>)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct LineUse {
    pub misses: u32,
    /// A bit for each byte that was used before the line was first evicted.
    pub used: u64,
}

impl Puzzle {
    fn traced(&self, arrangement: &Arrangement, size: usize) -> Trace {
        let mut trace = Trace::default();
        (self.trace)(arrangement, size, &mut trace);
        trace
    }

    pub(super) fn score(&self, arrangement: &Arrangement) -> Score {
        let (trace, mut cache) =
            (self.traced(arrangement, self.sizes[0]), CacheModel::new(SETS, WAYS));
        let mut lines = vec![LineUse::default(); trace.bytes().div_ceil(LINE_BYTES)];
        for (address, used) in
            trace.reads.iter().flat_map(|it| lines_of(it.0 as usize, it.1 as usize))
        {
            let line = &mut lines[address / LINE_BYTES];
            line.misses += u32::from(!cache.touch(address, used).hit);
            line.used |= if line.misses == 1 { used } else { 0 };
        }
        let arrays = trace.arrays.into_iter().map(|it| {
            (it.name, lines[it.start / LINE_BYTES..][..it.bytes.div_ceil(LINE_BYTES)].to_vec())
        });
        Score { misses: cache.totals().misses as u32, arrays: arrays.collect() }
    }

    /// How many times as long the start takes as `arrangement`, for the same reads of real memory.
    pub fn time(&self, arrangement: &Arrangement) -> Ratio {
        const ROUNDS: usize = 7;
        let traces =
            [&Arrangement::start(self.knobs), arrangement].map(|it| self.traced(it, self.sizes[1]));
        let memory = vec![1_u8; traces[0].bytes().max(traces[1].bytes()) + LINE_BYTES];
        // The arrays must start on a line, as they do in the model.
        let memory = &memory[memory.as_ptr().align_offset(LINE_BYTES)..];
        let lists = traces.map(|trace| {
            let lines = |&(at, bytes): &(u32, u32)| {
                lines_of(at as usize, bytes as usize).map(|it| it.0 as u32)
            };
            Vec::from_iter(trace.reads.iter().flat_map(lines))
        });
        let mut samples = [const { Vec::new() }; 2];
        // They take turns, so that a busy moment slows both alike.
        for side in [0, 1].repeat(ROUNDS) {
            let pass = || {
                _ = black_box(
                    lists[side].iter().map(|&it| u64::from(memory[it as usize])).sum::<u64>(),
                )
            };
            samples[side].push(pass_seconds(lists[side].len(), pass));
        }
        let [start, ours] = samples.map(Spread::of);
        Ratio::of(start, ours)
    }
}
