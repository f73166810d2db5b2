use super::Bullet;

/// Both variants run this. Only the boxes' addresses differ.
pub fn fly(bullets: &mut [Box<Bullet>]) {
    for bullet in bullets {
        bullet.fly();
    }
}

/// Not timed. Bullets die in the order of `rows`, which is random,
/// and the allocator puts new ones in the holes that they leave.
pub fn age(bullets: &mut [Option<Box<Bullet>>], rows: &[u32]) {
    for &row in rows {
        bullets[row as usize] = None;
    }
    for bullet in bullets {
        bullet.get_or_insert_default();
    }
}
