//! A model answer to exercise 5.

#[allow(dead_code)]
#[path = "../sorted_rows.rs"]
mod exercise;

use exercise::{SIDE, TICKS, World};

/// Sorted units read the map from end to end. And since no tick changes the map, the ticks can be the
/// inner loop, which reads neighbouring cells.
fn answer(world: &World) -> u64 {
    let mut units = world.units.clone();
    units.sort_unstable_by_key(|&(_, y)| y);
    let mut damage = [0_u32; TICKS];
    for (x, y) in units {
        let row = &world.lava[usize::from(y) * SIDE..][..SIDE];
        for (tick, damage) in damage.iter_mut().enumerate() {
            *damage += row[(usize::from(x) + tick) % SIDE];
        }
    }
    damage.iter().fold(0, |total: u64, &it| total.wrapping_mul(31).wrapping_add(u64::from(it)))
}

fn main() {
    exercise::race(answer);
}
