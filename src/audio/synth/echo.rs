//! An echo that bounces between the speakers, to give the music a room.

use super::{Frame, SILENCE};

/// The longest delay in frames, about 0.74 seconds.
const CAPACITY: usize = 1 << 15;

/// The level of each repeat relative to the one before.
const FEEDBACK: f32 = 0.33;

pub(super) struct Echo {
    history: Vec<Frame>,
    cursor: usize,
}

impl Echo {
    pub(super) fn new() -> Self {
        Self { history: vec![SILENCE; CAPACITY], cursor: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.history.fill(SILENCE);
    }

    /// Adds to a frame what was heard `delay` frames ago.
    pub(super) fn process(&mut self, [left, right]: Frame, delay: usize) -> Frame {
        let [old_left, old_right] = self.history[self.cursor.wrapping_sub(delay) % CAPACITY];
        // New sound enters on the right alone, and changes sides at each repeat.
        let entering = 0.5 * (left + right);
        self.history[self.cursor] = [FEEDBACK * old_right, FEEDBACK * (old_left + entering)];
        self.cursor = (self.cursor + 1) % CAPACITY;
        [left + old_left, right + old_right]
    }
}
