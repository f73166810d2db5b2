//! Randomness that belongs to a bullet, so that it cannot depend on row order.

use bytemuck::{Pod, Zeroable};

/// A well-mixed number from which a bullet draws its randomness and its children's keys.
///
/// A shared generator would hand out numbers in visiting order, which differs between removals.
///
/// ```
/// use cachestorm::Key;
///
/// let parent = Key::new(7);
/// assert_ne!(parent.child(0), parent.child(1));
/// assert!((0.0..1.0).contains(&parent.child(0).fraction()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Key(u32);

impl Key {
    /// The key for a seed or a serial number.
    #[inline]
    pub const fn new(seed: u32) -> Self {
        let mut mixed = seed.wrapping_add(0x9e37_79b9);
        mixed = (mixed ^ mixed >> 16).wrapping_mul(0x85eb_ca6b);
        mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
        Self(mixed ^ mixed >> 16)
    }

    /// The `index`th key derived from this one.
    #[inline]
    #[must_use]
    pub const fn child(self, index: u32) -> Self {
        Self::new(self.0 ^ index.wrapping_mul(0x2c1b_3c6d))
    }

    /// The key as a number from 0 up to, but not including, 1.
    #[inline]
    pub const fn fraction(self) -> f32 {
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// The key as a number from -1 up to 1.
    pub const fn signed(self) -> f32 {
        self.fraction() * 2.0 - 1.0
    }

    /// The key as a whole number below `bound`.
    #[inline]
    pub const fn below(self, bound: u32) -> u32 {
        ((self.0 as u64 * bound as u64) >> 32) as u32
    }
}
