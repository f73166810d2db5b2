//! Keeps the mix in range by turning it down just before a peak arrives.
//!
//! Clamping would flatten the tops of the waves, which crackles. Instead the sound is held back
//! by two windows (3 ms), so the gain can slide to a safe value while the peak is still waiting.

use super::{Frame, SILENCE};

/// Below 1, to leave room for the overshoot of a device that resamples.
const CEILING: f32 = 0.9;

/// In frames.
const WINDOW: usize = 64;

/// The gain regained per window. Recovering within a bass note's cycle would distort the note.
const RECOVERY: f32 = 0.003;

pub(super) struct Limiter {
    waiting: [Frame; 2 * WINDOW],
    cursor: usize,
    /// The peaks of the window coming in and of the one before it.
    peak: f32,
    previous_peak: f32,
    /// The gain is safe at both ends of the window going out, and so all along the ramp between.
    gain: f32,
    slope: f32,
}

impl Limiter {
    pub(super) fn new() -> Self {
        Self {
            waiting: [SILENCE; 2 * WINDOW],
            cursor: 0,
            peak: 0.0,
            previous_peak: 0.0,
            gain: 1.0,
            slope: 0.0,
        }
    }

    pub(super) fn process(&mut self, frame: Frame) -> Frame {
        let [left, right] = std::mem::replace(&mut self.waiting[self.cursor], frame);
        self.cursor = (self.cursor + 1) % self.waiting.len();
        self.peak = self.peak.max(frame[0].abs()).max(frame[1].abs());
        self.gain += self.slope;
        if self.cursor.is_multiple_of(WINDOW) {
            let safe_gain = CEILING / self.peak.max(self.previous_peak).max(CEILING);
            self.slope = (safe_gain - self.gain).min(RECOVERY) / WINDOW as f32;
            self.previous_peak = std::mem::take(&mut self.peak);
        }
        [left * self.gain, right * self.gain]
    }
}
