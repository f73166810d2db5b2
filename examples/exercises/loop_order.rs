//! Exercise 2: light shines down each column of a grid, and fades as it passes through smoke.
//!
//! Rewrite `yours` until it reaches the aim. The checksum must not change. To build it and run it:
//! `rustc -O loop_order.rs && ./loop_order`

use std::{hint::black_box, time::Instant};

pub const SIDE: usize = 3_000;

/// The smoke in each cell, a row at a time.
fn input() -> Vec<u32> {
    (0..SIDE * SIDE).map(|cell| random(cell) % 64).collect()
}

/// Adds up the light that reaches every cell.
fn slow(smoke: &[u32]) -> u64 {
    let mut total = 0;
    for x in 0..SIDE {
        let mut light = 100_000_u32;
        for y in 0..SIDE {
            light = light.saturating_sub(smoke[y * SIDE + x]);
            total += u64::from(light);
        }
    }
    total
}

/// Start by copying the body of `slow` here.
fn yours(input: &[u32]) -> u64 {
    slow(input)
}

// Leave all that follows as it is.

const CHECKSUM: u64 = 0x6e_88b5_0094;
const AIM: f64 = 5.0;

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
