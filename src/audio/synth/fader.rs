//! A gain that slides to its target, because a gain that jumps is a click.

use super::{BLOCK, BLOCK_SECONDS, Stereo};

pub(super) struct Fader {
    gain: f32,
    /// The most that the gain moves in a block. A straight ramp, unlike an exponential one,
    /// arrives at exactly zero.
    rise: f32,
    fall: f32,
}

impl Fader {
    /// A closed fader, given the seconds that it takes to open and to close fully.
    pub(super) fn new(opening: f32, closing: f32) -> Self {
        Self { gain: 0.0, rise: BLOCK_SECONDS / opening, fall: BLOCK_SECONDS / closing }
    }

    /// Moves one block's worth and returns the new gain.
    pub(super) fn slide_towards(&mut self, target: f32) -> f32 {
        self.gain = target.clamp(self.gain - self.fall, self.gain + self.rise);
        self.gain
    }

    /// Slides, and scales a block along the way.
    pub(super) fn apply(&mut self, target: f32, sound: &mut Stereo) -> f32 {
        let from = self.gain;
        let slope = (self.slide_towards(target) - from) / BLOCK as f32;
        for side in sound {
            for (sample, at) in side.iter_mut().zip(1..) {
                *sample *= from + slope * at as f32;
            }
        }
        self.gain
    }

    pub(super) fn jump_to(&mut self, gain: f32) {
        self.gain = gain;
    }
}
