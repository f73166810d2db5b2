//! Exercise 3: sparks burn out, and the rest must keep their order. This one is about the amount
//! of work, and not about locality.
//!
//! Rewrite `yours` until it reaches the aim. The checksum must not change. To build it and run it:
//! `rustc -O removals.rs && ./removals`

use std::{hint::black_box, time::Instant};

pub const TICKS: u32 = 40;

/// The tick in which each spark burns out.
fn input() -> Vec<u32> {
    (0..200_000).map(|nth| random(nth) % 1_000).collect()
}

pub fn checksum(sparks: &[u32]) -> u64 {
    sparks.iter().fold(0, |sum: u64, &it| sum.wrapping_mul(31).wrapping_add(u64::from(it)))
}

/// The sparks are drawn after each tick, so the dead must be gone by then.
fn slow(input: &[u32]) -> u64 {
    let (mut sparks, mut drawn) = (input.to_vec(), 0);
    for tick in 0..TICKS {
        for row in (0..sparks.len()).rev() {
            if sparks[row] == tick {
                sparks.remove(row);
            }
        }
        drawn ^= checksum(&sparks[..1_000]);
    }
    drawn ^ checksum(&sparks)
}

/// Start by copying the body of `slow` here.
fn yours(input: &[u32]) -> u64 {
    slow(input)
}

// Leave all that follows as it is.

const CHECKSUM: u64 = 0x8072_b91f_b36f_908f;
const AIM: f64 = 8.0;

fn random(seed: usize) -> u32 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

/// Takes the best of three turns for each function.
pub fn race(yours: fn(&[u32]) -> u64) {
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
