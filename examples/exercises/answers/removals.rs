//! A model answer to exercise 3.

#[allow(dead_code)]
#[path = "../removals.rs"]
mod exercise;

use exercise::{TICKS, checksum};

/// One pass closes every gap, so each spark moves once in a tick, however many die.
fn answer(input: &[u32]) -> u64 {
    let (mut sparks, mut drawn) = (input.to_vec(), 0);
    for tick in 0..TICKS {
        sparks.retain(|&burns_out| burns_out != tick);
        drawn ^= checksum(&sparks[..1_000]);
    }
    drawn ^ checksum(&sparks)
}

fn main() {
    exercise::race(answer);
}
