use super::Bullet;

/// The cold bytes stand for a sprite, a sound, a name: all that
/// moving does not need.
#[repr(C)]
pub struct Whole<const COLD: usize> {
    pub hot: Bullet,
    pub _cold: [u8; COLD],
}

pub struct Split<const COLD: usize> {
    pub hot: Vec<Bullet>,
    pub _cold: Vec<[u8; COLD]>,
}

pub fn fly_whole<const COLD: usize>(bullets: &mut [Whole<COLD>]) {
    for bullet in bullets {
        bullet.hot.fly();
    }
}

pub fn fly_split<const COLD: usize>(bullets: &mut Split<COLD>) {
    for hot in &mut bullets.hot {
        hot.fly();
    }
}
