//! `false-sharing`: two threads that write to one cache line.

use std::{
    hint::spin_loop,
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    bullet::Bullet,
    definition::{Control, Definition, Question, doublings},
    loops::false_sharing::add_up,
    race::{Finish, finishes},
};
use crate::lab::{
    spread::Spread,
    timing::{pass_seconds, passes_in_sample},
};

/// Bullets for each thread. They are few, so that both finish before either loses its core.
const BULLETS: usize = 1 << 14;
const ROUNDS: usize = 11;
const FAR_BYTES: usize = 1024;

/// Aligned, so that the distance alone decides whether two counters share a line.
#[repr(align(1024))]
struct Counters([AtomicU64; FAR_BYTES / size_of::<AtomicU64>() + 1]);

pub(super) static DEFINITION: Definition = Definition {
    name: "false-sharing",
    title: "Two threads, one cache line",
    lesson: "A core must own a whole cache line before it writes to any part of it. Two counters \
             in one line make it travel between the cores, though neither thread reads the \
             other's counter. Once they are in different lines, each core keeps its own.",
    question: Question {
        scene: "Two threads each add up their own bullets in their own counter. The counters are \
                8 bytes apart in one run, and 1 KiB apart in the other.",
        setting: 8,
        slow: 1,
        fast: 0,
        if_absent: "the threads may have shared one core's cache, or taken turns on a busy machine",
    },
    control: Control::bytes("Distance between the counters"),
    settings: &doublings::<6>(8),
    bytes_per_unit: 1,
    has_cache_marks: true,
    variants: &["far apart", "close"],
    source: include_str!("loops/false_sharing.rs"),
    run,
};

fn run(distance: usize) -> Vec<Finish> {
    let bullets: Vec<Bullet> = Bullet::many(distance, 2 * BULLETS).collect();
    let (ours, theirs) = bullets.split_at(BULLETS);
    let gaps = [FAR_BYTES, distance].map(|bytes| bytes / size_of::<AtomicU64>());
    let (mut samples, mut checksums) = ([const { Vec::new() }; 2], [0; 2]);
    for variant in [0, 1].repeat(ROUNDS) {
        let Counters(counters) = &Counters([const { AtomicU64::new(0) }; _]);
        let turn = AtomicU32::new(0);
        thread::scope(|scope| {
            let other = || {
                meet(&turn, 1);
                (0..passes_in_sample(BULLETS))
                    .for_each(|_| add_up(theirs, &counters[gaps[variant]]));
            };
            // A browser gives no second thread, and the verdict says so.
            if thread::Builder::new().spawn_scoped(scope, other).is_err() {
                other();
            }
            let met = meet(&turn, 0);
            samples[variant].push((met, pass_seconds(BULLETS, || add_up(ours, &counters[0]))));
        });
        checksums[variant] += counters.iter().map(|it| it.load(Relaxed)).sum::<u64>();
    }
    // Rounds in which the threads did not run at once count only if there are no others.
    let ns = samples.map(|samples| {
        let any_met = samples.iter().any(|&(met, _)| met);
        let kept = samples.into_iter().filter(|&(met, _)| met == any_met);
        Spread::of(kept.map(|(_, seconds)| seconds)).scaled(1e9 / BULLETS as f64)
    });
    finishes(ns, checksums)
}

/// Waits some milliseconds at most for both threads to be on cores at once, and says if they are.
/// They pass a turn back and forth more often than a scheduler would swap them. A barrier would
/// not do: on a busy machine, one thread finishes before the other has woken.
fn meet(turn: &AtomicU32, thread: u32) -> bool {
    (0..300_000).any(|_| {
        let now = turn.load(Relaxed);
        if now % 2 == thread {
            turn.store(now + 1, Relaxed);
        }
        spin_loop();
        now >= 100
    })
}
