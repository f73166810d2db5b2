use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Bullet;

/// Two threads run this at once, each with its own bullets and its
/// own counter. Only the distance between the counters differs.
pub fn add_up(bullets: &[Bullet], counter: &AtomicU64) {
    for bullet in bullets {
        counter.fetch_add(bullet.distance(), Relaxed);
    }
}
