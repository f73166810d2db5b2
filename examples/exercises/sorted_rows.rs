//! Exercise 5: units drift over a large map, and each reads the cell that it is in.
//!
//! Rewrite `yours` until it reaches the aim. The checksum must not change. To build it and run it:
//! `rustc -O sorted_rows.rs && ./sorted_rows`

use std::{hint::black_box, time::Instant};

pub const SIDE: usize = 4_096;
pub const TICKS: usize = 30;

pub struct World {
    /// The damage in each cell, a row at a time.
    pub lava: Vec<u32>,
    /// Each unit's x and y.
    pub units: Vec<(u16, u16)>,
}

fn input() -> World {
    let unit = |nth| {
        ((random(nth) as usize % SIDE) as u16, (random(nth + 1_000_000) as usize % SIDE) as u16)
    };
    World {
        lava: (0..SIDE * SIDE).map(|cell| random(cell) % 10).collect(),
        units: (0..1_000_000).map(unit).collect(),
    }
}

/// Adds up the damage. In each tick every unit drifts a cell to the right, and so the order of the units
/// does not matter.
fn slow(world: &World) -> u64 {
    let mut total = 0_u64;
    for tick in 0..TICKS {
        let cell = |&(x, y): &(u16, u16)| usize::from(y) * SIDE + (usize::from(x) + tick) % SIDE;
        let damage: u32 = world.units.iter().map(|it| world.lava[cell(it)]).sum();
        total = total.wrapping_mul(31).wrapping_add(u64::from(damage));
    }
    total
}

/// Start by copying the body of `slow` here.
fn yours(input: &World) -> u64 {
    slow(input)
}

// Leave all that follows as it is.

const CHECKSUM: u64 = 0x71c2_1683_4156_f8a9;
const AIM: f64 = 5.0;

fn random(seed: usize) -> u32 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

/// Takes the best of three turns for each function.
pub fn race(yours: fn(&World) -> u64) {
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
