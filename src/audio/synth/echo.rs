//! An echo in time with the music, which bounces between the speakers and dulls as it goes.

use super::voice::Bus;
use super::{BLOCK, Frame, SILENCE, flush};

/// The longest delay in frames, about 1.5 seconds.
pub(super) const LONGEST_ECHO: usize = 1 << 16;

/// The level of each repeat relative to the one before.
const FEEDBACK: f32 = 0.53;

/// A one-pole low-pass near 3 kHz, which keeps the repeats behind the notes.
const DULLING: f32 = 0.35;

pub(super) struct Echo {
    history: Vec<Frame>,
    cursor: usize,
    dulled: f32,
}

impl Echo {
    pub(super) fn new() -> Self {
        Self { history: vec![SILENCE; LONGEST_ECHO], cursor: 0, dulled: 0.0 }
    }

    pub(super) fn clear(&mut self) {
        self.history.fill(SILENCE);
        self.dulled = 0.0;
    }

    /// Adds to the bus what was sent `delay` frames ago.
    pub(super) fn process(&mut self, bus: &mut Bus, delay: usize) {
        for at in 0..BLOCK {
            let [left, right] = self.history[self.cursor.wrapping_sub(delay) % LONGEST_ECHO];
            // New sound enters on the right alone, and changes sides at each repeat.
            let entering = bus.echo[at] + FEEDBACK * left;
            self.dulled = flush(self.dulled + DULLING * (entering - self.dulled));
            self.history[self.cursor] = [FEEDBACK * right, self.dulled];
            self.cursor = (self.cursor + 1) % LONGEST_ECHO;
            bus.dry[0][at] += left;
            bus.dry[1][at] += right;
        }
    }
}
