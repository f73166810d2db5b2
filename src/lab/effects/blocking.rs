//! `blocking`: doing all the work on one part of a table before going on to the next.

use super::{
    bullet::{Bullet, checksum},
    definition::{Control, Definition, Question},
    loops::blocking::{TICKS, look_ahead},
    race::{Finish, Race, finishes},
};

/// 64 MiB, so that on most machines the start has left the caches by the end of a pass.
const BULLETS: usize = 1 << 22;

pub(super) static DEFINITION: Definition = Definition {
    name: "blocking",
    title: "One block at a time",
    lesson: "A pass over a large table evicts its own beginning, so the next pass fetches it all again. \
             A block that fits in a cache is fetched once, and used for every tick. Tiles do the same \
             for work on a grid.",
    question: Question {
        scene: "Four million bullets are moved eight ticks ahead. One loop makes eight passes over them \
                all. The other takes 16 KiB of them through all eight ticks, and then the next 16.",
        setting: 16 << 10,
        slow: 1,
        fast: 0,
        if_absent: "the memory may keep up with this core, or a cache may hold the whole table",
    },
    control: Control::bytes("Size of a block"),
    settings: &[4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20, 64 << 20],
    bytes_per_unit: 1,
    has_cache_marks: true,
    variants: &["in blocks", "whole table"],
    source: include_str!("loops/blocking.rs"),
    run,
};

fn run(bytes: usize) -> Vec<Finish> {
    let [mut blocked, mut whole] = [(); 2].map(|()| Vec::from_iter(Bullet::many(bytes, BULLETS)));
    let (block, race) =
        (bytes / size_of::<Bullet>(), Race { items: TICKS * BULLETS, rounds: 5, warm: false });
    let ns = race
        .time([&mut || look_ahead(&mut blocked, block), &mut || look_ahead(&mut whole, BULLETS)]);
    finishes(ns, [checksum(&blocked), checksum(&whole)])
}
