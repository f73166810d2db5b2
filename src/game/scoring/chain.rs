//! The chain: commits that follow each other in good time multiply each other's points.

use serde::{Deserialize, Serialize};

use crate::{bullets::TICKS_PER_SECOND, game::Gauge};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chain {
    pub links: u8,
    /// The chain breaks unless a link is added in this many ticks.
    pub ticks_left: u32,
}

impl Chain {
    pub const TICKS: u32 = 8 * TICKS_PER_SECOND;
    const MOST_LINKS: u8 = 20;

    /// What a commit's points are multiplied by, in tenths.
    pub fn tenths(self) -> u64 {
        10 + u64::from(self.links)
    }

    /// Half a buffer adds a link, and so does a parry of any size.
    pub(super) fn follow_commit(&mut self, size: u32, is_parry: bool) {
        if is_parry || size >= Gauge::CAPACITY / 2 {
            *self =
                Self { links: self.links.min(Self::MOST_LINKS - 1) + 1, ticks_left: Self::TICKS };
        }
    }

    pub(super) fn count_down(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            self.links = 0;
        }
    }
}
