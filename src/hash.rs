//! The state hash, which proves that two runs did the same thing.

use std::fmt;

use bytemuck::NoUninit;
#[cfg(feature = "game")]
use serde::{Deserialize, Serialize, de::Error};

/// A hash of a collection that ignores its order: each member's own hash, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StateHash(pub u64);

impl StateHash {
    /// Adds a member. Its size must be a multiple of four bytes.
    #[inline]
    pub fn add<T: NoUninit>(&mut self, member: &T) {
        const { assert!(size_of::<T>().is_multiple_of(4)) };
        let (words, _) = bytemuck::bytes_of(member).as_chunks::<4>();
        let own = words.iter().fold(1, |own, &word| mix(own ^ u64::from(u32::from_ne_bytes(word))));
        self.0 = self.0.wrapping_add(own);
    }

    /// Follows this hash with another value. Unlike `add`, the order counts.
    #[must_use]
    pub fn then(self, value: u64) -> Self {
        Self(mix(mix(self.0) ^ value))
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    let spread = value.wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    spread ^ spread >> 29
}

impl<T: NoUninit> FromIterator<T> for StateHash {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut hash = Self::default();
        members.into_iter().for_each(|member| hash.add(&member));
        hash
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// Serialises as text, because many JSON readers round a 64-bit number.
#[cfg(feature = "game")]
impl Serialize for StateHash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "game")]
impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(input)?, 16).map(Self).map_err(D::Error::custom)
    }
}
