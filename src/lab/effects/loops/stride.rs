use super::Bullet;

/// All three variants run this, and read every bullet once.
pub fn visit(bullets: &[Bullet], order: &[u32]) -> u64 {
    let mut total = 0;
    for &row in order {
        total += bullets[row as usize].distance();
    }
    total
}

/// With a step of 4: 0, 4, 8 and so on, and then 1, 5, 9 and so on.
/// "In order" has a step of 1. "Shuffled" mixes up each sweep.
pub fn order(count: u32, step: usize) -> Vec<u32> {
    let mut order = Vec::with_capacity(count as usize);
    for first in 0..step as u32 {
        order.extend((first..count).step_by(step));
    }
    order
}
