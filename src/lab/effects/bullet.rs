//! The bullet that every experiment works on.

use super::random::mix;

/// Its fields are integers, so that a sum is the same in any order. It is aligned, so that no
/// bullet lies across two cache lines by chance.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Bullet {
    pub x: i32,
    pub y: i32,
    pub vx: i32,
    pub vy: i32,
}

impl Bullet {
    /// A bullet is never at the origin and never still, so leaving one out changes a checksum.
    pub fn new(seed: usize, row: usize) -> Self {
        let bits = mix((seed as u64) << 32 | row as u64);
        let field = |shift: u32, mask: i32| 1 + ((bits >> shift) as i32 & mask);
        Self { x: field(0, 0xffff), y: field(16, 0xffff), vx: field(32, 15), vy: field(48, 15) }
    }

    pub fn many(seed: usize, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |row| Self::new(seed, row))
    }

    pub fn fly(&mut self) {
        self.x += self.vx;
        self.y += self.vy;
    }

    /// The Manhattan distance from a ship at the origin.
    pub fn distance(&self) -> u64 {
        u64::from(self.x.unsigned_abs() + self.y.unsigned_abs())
    }
}

/// A checksum of the bullets' positions, which does not depend on their order.
pub(super) fn checksum<'a>(bullets: impl IntoIterator<Item = &'a Bullet>) -> u64 {
    let hash = |it: &Bullet| mix((it.x as u64) << 32 ^ it.y as u64);
    bullets.into_iter().map(hash).fold(0, u64::wrapping_add)
}
