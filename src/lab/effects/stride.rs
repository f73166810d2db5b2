//! `stride`: cache lines and the prefetcher.

use super::{
    bullet::Bullet,
    definition::{Control, Definition, Question, doublings},
    loops::stride::{order, visit},
    race::{Finish, Race},
    random::shuffle,
};

/// 64 MiB, so that on most machines a line has left the caches before the next sweep wants it.
const BULLETS: usize = 1 << 22;

pub(super) static DEFINITION: Definition = Definition {
    name: "stride",
    title: "Cache lines and the prefetcher",
    lesson: "Memory arrives in lines of 64 bytes, which hold four of these bullets. A loop that \
             skips ahead uses one bullet of each line, and must fetch the line again for the \
             others. The prefetcher hides part of that cost while the steps are short and regular, \
             and none of it when they are shuffled.",
    question: Question {
        scene: "Each loop reads the same 16-byte bullets once. \"Strided\" takes every fourth, 64 \
                bytes apart, and goes round four times.",
        setting: 64,
        slow: 1,
        fast: 0,
        if_absent: "the memory may keep up with this core even at four times the traffic",
    },
    control: Control::bytes("Stride"),
    settings: &doublings::<7>(16),
    bytes_per_unit: 1,
    has_cache_marks: true,
    variants: &["in order", "strided", "shuffled"],
    source: include_str!("loops/stride.rs"),
    run,
};

fn run(stride: usize) -> Vec<Finish> {
    let bullets: Vec<Bullet> = Bullet::many(stride, BULLETS).collect();
    let step = stride / size_of::<Bullet>();
    let [in_order, strided] = [1, step].map(|step| order(BULLETS as u32, step));
    let mut shuffled = strided.clone();
    for (seed, sweep) in shuffled.chunks_mut(BULLETS / step).enumerate() {
        shuffle(sweep, seed);
    }
    let [mut in_order, mut strided, mut shuffled] =
        [&in_order, &strided, &shuffled].map(|order| || visit(&bullets, order));
    let race = Race { items: BULLETS, rounds: 3, warm: false };
    race.run([&mut in_order, &mut strided, &mut shuffled])
}
