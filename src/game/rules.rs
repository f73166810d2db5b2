//! Which version of the rules a run is played by.

use serde::{Deserialize, Serialize};

/// A version of the rules. A replay plays by its own, and everything else by the current one.
///
/// Code that makes the same inputs play differently must do so only from a new version on. A change
/// to a stage or a pattern needs no new version, because a replay carries its own copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Rules(pub u32);

impl Rules {
    pub const CURRENT: Self = Self(3);
    pub const FIRST: Self = Self(1);
    pub const THIRD: Self = Self(3);
}

impl Default for Rules {
    fn default() -> Self {
        Self::CURRENT
    }
}
