use std::hint::black_box;

use super::Bullet;

pub const TICKS: usize = 8;

/// Takes one block through every tick before it starts on the next.
/// "Whole table" runs this too, with a block as large as the table.
pub fn look_ahead(bullets: &mut [Bullet], block: usize) {
    for block in bullets.chunks_mut(block) {
        for _ in 0..TICKS {
            // This keeps the compiler from merging the ticks.
            for bullet in black_box(&mut *block) {
                bullet.fly();
            }
        }
    }
}
