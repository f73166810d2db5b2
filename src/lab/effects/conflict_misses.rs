//! `conflict-misses`: a stride of 256 against 257.

use super::{
    definition::{Control, Definition, Question, doublings},
    loops::conflict_misses::down_columns,
    race::{Finish, Race},
    random::mix,
};

/// A column of this many cache lines fits in any first cache, if it may use all of the sets.
const ROWS: usize = 256;
const READS: usize = 1 << 19;

pub(super) static DEFINITION: Definition = Definition {
    name: "conflict-misses",
    title: "One spare cell in each row",
    lesson: "A line can go in only one set of the cache, which its address chooses, and a set holds \
             about eight. Rows that are a power of two long put a whole column in a few sets, where its \
             lines evict each other. One spare cell shifts each row, and spreads them over every set.",
    question: Question {
        scene: "One loop adds up a grid of counts, a column at a time. The grid's rows are 256 cells \
                long. In the padded grid they are 257, and the last is never read.",
        setting: 256,
        slow: 1,
        fast: 0,
        if_absent: "the second cache may deliver lines as fast as this loop asks for them",
    },
    control: Control::count("Cells in a row"),
    settings: &doublings::<7>(16),
    bytes_per_unit: size_of::<u32>(),
    has_cache_marks: false,
    variants: &["padded", "power of two"],
    source: include_str!("loops/conflict_misses.rs"),
    run,
};

fn run(width: usize) -> Vec<Finish> {
    let [mut padded, mut plain] = [width + 1, width].map(|stride| {
        let count = |nth: usize| mix((nth / stride * width + nth % stride) as u64) as u32 >> 16;
        let cells = Vec::from_iter((0..ROWS * stride).map(count));
        let passes = 0..READS / (ROWS * width);
        move || {
            passes.clone().map(|_| down_columns(std::hint::black_box(&cells), width, stride)).sum()
        }
    });
    Race::warm(READS).run([&mut padded, &mut plain])
}
