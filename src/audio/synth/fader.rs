//! A gain that slides to its target, because a gain that jumps is a click.

use super::FRAME_SECONDS;

pub(super) struct Fader {
    gain: f32,
    /// The most that the gain moves in a frame. A straight ramp, unlike an exponential one,
    /// arrives at exactly zero.
    slope: f32,
}

impl Fader {
    /// A closed fader that takes `seconds` to open fully.
    pub(super) fn new(seconds: f32) -> Self {
        Self { gain: 0.0, slope: FRAME_SECONDS / seconds }
    }

    /// Moves one frame's worth and returns the new gain.
    pub(super) fn slide_towards(&mut self, target: f32) -> f32 {
        self.gain = target.clamp(self.gain - self.slope, self.gain + self.slope);
        self.gain
    }

    pub(super) fn jump_to(&mut self, gain: f32) {
        self.gain = gain;
    }
}
