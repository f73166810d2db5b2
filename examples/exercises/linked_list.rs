//! Exercise 4: a snake's segments lie anywhere in memory, and each names the next.
//!
//! Rewrite `yours` until it reaches the aim. The checksum must not change. To build it and run it:
//! `rustc -O linked_list.rs && ./linked_list`

use std::{hint::black_box, time::Instant};

pub const TICKS: u32 = 12;

#[derive(Clone, Copy)]
pub struct Segment {
    pub armour: u32,
    /// The index of the next segment. The head is at 0, and the tail names the head.
    pub next: u32,
}

fn input() -> Vec<Segment> {
    let mut order: Vec<usize> = (0..1_000_000).collect();
    order[1..].sort_by_key(|&it| random(it));
    let mut segments = vec![Segment { armour: 0, next: 0 }; order.len()];
    for (nth, &at) in order.iter().enumerate() {
        segments[at] =
            Segment { armour: random(nth) % 16, next: order[(nth + 1) % order.len()] as u32 };
    }
    segments
}

/// In each tick a shock runs from head to tail, and every segment's armour changes it.
fn slow(segments: &[Segment]) -> u64 {
    let mut shock = 0_u64;
    for tick in 0..TICKS {
        let mut at = 0;
        for _ in 0..segments.len() {
            shock = shock.rotate_left(5) ^ u64::from(segments[at].armour + tick);
            at = segments[at].next as usize;
        }
    }
    shock
}

/// Start by copying the body of `slow` here.
fn yours(input: &[Segment]) -> u64 {
    slow(input)
}

// Leave all that follows as it is.

const CHECKSUM: u64 = 0xbc87_9e23_a111_e9c9;
const AIM: f64 = 5.0;

fn random(seed: usize) -> u32 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

/// Takes the best of three turns for each function.
pub fn race(yours: fn(&[Segment]) -> u64) {
    let (input, mut best) = (input(), [f64::MAX; 2]);
    for turn in 0..6 {
        let started = Instant::now();
        let checksum = [slow, yours][turn % 2](black_box(&input));
        best[turn % 2] = best[turn % 2].min(started.elapsed().as_secs_f64());
        assert_eq!(checksum, CHECKSUM, "the checksum has changed");
    }
    println!(
        "The checksum is right. Yours is {:.1} times as fast; aim for {AIM}.",
        best[0] / best[1]
    );
}

fn main() {
    race(yours);
}
