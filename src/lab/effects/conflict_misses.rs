//! `conflict-misses`: a stride of 256 against 257.

use super::{
    bullet::{Bullet, checksum},
    definition::{Control, Definition, Question, doublings},
    loops::conflict_misses::fly_by_column,
    race::{Finish, Race, finishes},
};

/// A column of this many cache lines fits in any first cache, if it may use all of the sets.
const ROWS: usize = 64;
const MOVES: usize = 1 << 18;

pub(super) static DEFINITION: Definition = Definition {
    name: "conflict-misses",
    title: "One spare bullet in each row",
    lesson: "A line can go in only one set of the cache, which its address chooses, and a set holds \
             about eight. Rows that are a power of two long put a whole column in a few sets, where its \
             lines evict each other. One spare bullet shifts each row, and spreads them over every set.",
    question: Question {
        scene: "One loop moves a grid of bullets, a column at a time. The grid's rows are 256 bullets \
                long. In the padded grid they are 257, and the last is never used.",
        setting: 256,
        slow: 1,
        fast: 0,
        if_absent: "the second cache may deliver lines as fast as this loop asks for them",
    },
    control: Control::count("Bullets in a row"),
    settings: &doublings::<8>(8),
    bytes_per_unit: size_of::<Bullet>(),
    has_cache_marks: false,
    variants: &["padded", "power of two"],
    source: include_str!("loops/conflict_misses.rs"),
    run,
};

fn run(width: usize) -> Vec<Finish> {
    let [mut padded, mut plain] = [width + 1, width].map(|stride| {
        Vec::from_iter((0..ROWS * stride).map(|nth| Bullet::new(nth / stride, nth % stride)))
    });
    let fly = |grid: &mut [Bullet], stride| {
        (0..MOVES / (ROWS * width)).for_each(|_| fly_by_column(grid, width, stride))
    };
    let ns = Race::warm(MOVES)
        .time([&mut || fly(&mut padded, width + 1), &mut || fly(&mut plain, width)]);
    let used =
        |grid: &[Bullet], stride| checksum(grid.chunks(stride).flat_map(|row| &row[..width]));
    finishes(ns, [used(&padded, width + 1), used(&plain, width)])
}
