//! `fragmentation`: a heap that has been used.

use super::{
    bullet::{Bullet, checksum},
    definition::{Control, Definition, Question},
    loops::fragmentation::{age, fly},
    race::{Finish, Race, finishes},
    random::shuffled,
};

const BULLETS: usize = 500_000;

pub(super) static DEFINITION: Definition = Definition {
    name: "fragmentation",
    title: "A fresh heap and an aged one",
    lesson: "A fresh heap hands out neighbouring addresses, so a list of boxes is read almost like \
             an array. Bullets die in no order, and new ones fill the holes, until neighbours in \
             the list are far apart in memory. A benchmark that starts from a fresh heap never \
             sees this.",
    question: Question {
        scene: "One loop moves half a million boxed bullets. In the aged heap, six in ten have been \
                freed and allocated again.",
        // Some allocators merge the holes once every box has gone, which makes the heap fresh again.
        setting: 60,
        slow: 1,
        fast: 0,
        if_absent: "this allocator may hand out freed memory in address order",
    },
    control: Control::percent("Share replaced"),
    settings: &[1, 10, 20, 40, 60, 80, 100],
    bytes_per_unit: BULLETS / 100 * size_of::<Bullet>(),
    has_cache_marks: false,
    variants: &["fresh heap", "aged heap"],
    source: include_str!("loops/fragmentation.rs"),
    run,
};

fn run(percent: usize) -> Vec<Finish> {
    let [mut fresh, mut aged] = [(); 2].map(|()| {
        let mut boxes: Vec<Box<Bullet>> = (0..BULLETS).map(|_| Box::default()).collect();
        // The process's heap is not fresh, so sort the boxes into the order that a fresh one gives.
        boxes.sort_unstable_by_key(|it| std::ptr::from_ref::<Bullet>(it));
        boxes
    });
    let mut slots: Vec<_> = aged.into_iter().map(Some).collect();
    age(&mut slots, &shuffled(BULLETS, 0)[..BULLETS / 100 * percent]);
    aged = slots.into_iter().flatten().collect();
    for boxes in [&mut fresh, &mut aged] {
        boxes.iter_mut().zip(Bullet::many(percent, BULLETS)).for_each(|(old, new)| **old = new);
    }
    let ns = Race::warm(BULLETS).time([&mut || fly(&mut fresh), &mut || fly(&mut aged)]);
    finishes(ns, [fresh, aged].map(|boxes| checksum(boxes.iter().map(Box::as_ref))))
}
