//! Exercise 1: bullets fly for sixty ticks, and drag their sprites and sounds along.
//!
//! Rewrite `yours` until it reaches the aim. The checksum must not change. To build it and run it:
//! `rustc -O hot_cold.rs && ./hot_cold`

use std::{hint::black_box, time::Instant};

pub const TICKS: usize = 60;

#[derive(Clone)]
pub struct Bullet {
    pub x: i32,
    pub vx: i32,
    pub sprite: [u8; 96],
    pub sound: [u8; 24],
}

fn input() -> Vec<Bullet> {
    let bullet = |nth| Bullet {
        x: random(nth) as i32 >> 8,
        vx: random(nth + 300_000) as i32 >> 24,
        sprite: [nth as u8; 96],
        sound: [1; 24],
    };
    (0..300_000).map(bullet).collect()
}

/// Counts the bullets that are on screen in each tick.
fn slow(input: &[Bullet]) -> u64 {
    let (mut bullets, mut checksum) = (input.to_vec(), 0_u64);
    for _ in 0..TICKS {
        let mut on_screen = 0_u32;
        for bullet in &mut bullets {
            bullet.x += bullet.vx;
            on_screen += u32::from(bullet.x.abs() < 1 << 20);
        }
        checksum = checksum.wrapping_mul(31).wrapping_add(u64::from(on_screen));
    }
    checksum
}

/// Start by copying the body of `slow` here.
fn yours(input: &[Bullet]) -> u64 {
    slow(input)
}

// Leave all that follows as it is.

const CHECKSUM: u64 = 0xde1b_1424_ef93_eebd;
const AIM: f64 = 8.0;

fn random(seed: usize) -> u32 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

/// Takes the best of three turns for each function.
pub fn race(yours: fn(&[Bullet]) -> u64) {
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
