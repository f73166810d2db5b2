use super::Bullet;

/// "Sorted" has the living first. "Shuffled" has them anywhere.
/// A compiler may not write to the dead, so this stays a branch.
pub fn branching(bullets: &mut [Bullet], alive: &[bool]) {
    for (bullet, &alive) in bullets.iter_mut().zip(alive) {
        if alive {
            bullet.x += bullet.vx;
            bullet.y += bullet.vy;
        }
    }
}

/// Also shuffled. The dead move too, by nothing.
pub fn branch_free(bullets: &mut [Bullet], alive: &[bool]) {
    for (bullet, &alive) in bullets.iter_mut().zip(alive) {
        bullet.x += bullet.vx * i32::from(alive);
        bullet.y += bullet.vy * i32::from(alive);
    }
}
