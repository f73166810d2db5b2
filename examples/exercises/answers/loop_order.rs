//! A model answer to exercise 2.

#[allow(dead_code)]
#[path = "../loop_order.rs"]
mod exercise;

use exercise::SIDE;

/// The loops trade places, so the grid is read in the order in which it lies. Each column then needs
/// its own `light`, and a whole row of those fits in the nearest cache.
fn answer(smoke: &[u32]) -> u64 {
    let (mut lights, mut total) = (vec![100_000_u32; SIDE], 0);
    for row in smoke.chunks(SIDE) {
        for (light, &smoke) in lights.iter_mut().zip(row) {
            *light = light.saturating_sub(smoke);
            total += u64::from(*light);
        }
    }
    total
}

fn main() {
    exercise::race(answer);
}
