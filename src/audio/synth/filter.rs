//! A resonant two-pole filter, in the state-variable form, which stays stable while it is swept.

use std::f32::consts::PI;

use super::{Block, FRAME_SECONDS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pass {
    All,
    Low,
    Band,
    High,
}

#[derive(Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// The cutoff is in hertz. A resonance of 0.7 is flat.
    pub(super) fn process(&mut self, block: &mut Block, pass: Pass, cutoff: f32, resonance: f32) {
        let damping = 1.0 / resonance;
        let [of_input, of_band, of_low] = match pass {
            Pass::All => return,
            Pass::Low => [0.0, 0.0, 1.0],
            Pass::Band => [0.0, damping, 0.0],
            Pass::High => [1.0, -damping, -1.0],
        };
        let gain = libm::tanf(PI * FRAME_SECONDS * cutoff.min(16_000.0));
        let first = 1.0 / (1.0 + gain * (gain + damping));
        let (second, third) = (gain * first, gain * gain * first);
        for sample in block {
            let error = *sample - self.low;
            let band = first * self.band + second * error;
            let low = self.low + second * self.band + third * error;
            (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
            *sample = of_input * *sample + of_band * band + of_low * low;
        }
    }
}
