//! Raw waveforms, with the corners that would alias rounded off.

#[derive(Clone, Copy, Debug)]
pub(super) enum Wave {
    Sine,
    /// A sine with its fourth harmonic, like a struck metal bar.
    Bell,
    Square,
    Saw,
    /// Two saws slightly out of tune, whose slow beating makes one voice sound like several.
    TwinSaw,
    /// White noise. It has no pitch, but the voice's filter still follows the note.
    Noise,
    /// Noise without its low end, for cymbals.
    Hiss,
}

/// About ten cents: wide enough to shimmer, narrow enough to be heard as one pitch.
const TWIN_DETUNE: f32 = 1.006;

pub(super) struct Oscillator {
    wave: Wave,
    /// Position in the cycle, in `0..1`.
    phase: f32,
    twin_phase: f32,
    /// Xorshift state; never zero.
    noise: u32,
}

impl Oscillator {
    /// The seed picks the noise, so equal notes sound equal on every pass of a loop.
    pub(super) fn new(wave: Wave, seed: u32) -> Self {
        Self { wave, phase: 0.0, twin_phase: 0.25, noise: seed.wrapping_mul(0x9e37_79b9) | 1 }
    }

    /// The next sample, at a pitch of `step` cycles per frame.
    pub(super) fn next_sample(&mut self, step: f32) -> f32 {
        self.phase = wrap(self.phase + step);
        let phase = self.phase;
        match self.wave {
            Wave::Sine => sine(phase),
            Wave::Bell => 0.8 * sine(phase) + 0.2 * sine((4.0 * phase).fract()),
            Wave::Square => saw(phase, step) - saw(wrap(phase + 0.5), step),
            Wave::Saw => saw(phase, step),
            Wave::TwinSaw => {
                self.twin_phase = wrap(self.twin_phase + step * TWIN_DETUNE);
                0.75 * saw(phase, step) + 0.5 * saw(self.twin_phase, step)
            }
            Wave::Noise => self.white_noise(),
            Wave::Hiss => {
                let previous = signed_unit(self.noise);
                0.5 * (self.white_noise() - previous)
            }
        }
    }

    fn white_noise(&mut self) -> f32 {
        self.noise ^= self.noise << 13;
        self.noise ^= self.noise >> 17;
        self.noise ^= self.noise << 5;
        signed_unit(self.noise)
    }
}

fn signed_unit(bits: u32) -> f32 {
    bits as i32 as f32 / i32::MAX as f32
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// A corrected parabola: within about 0.1% of a sine, and much cheaper than calling one.
fn sine(phase: f32) -> f32 {
    let ramp = 1.0 - 2.0 * phase;
    let parabola = 4.0 * ramp * (1.0 - ramp.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A ramp whose drop is spread over two samples (a polynomial band-limited step). An instant
/// drop has harmonics above half the sample rate, which fold back as out-of-tune whistles.
fn saw(phase: f32, step: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < step {
        let nearness = 1.0 - phase / step;
        ramp + nearness * nearness
    } else if phase > 1.0 - step {
        let nearness = 1.0 - (1.0 - phase) / step;
        ramp - nearness * nearness
    } else {
        ramp
    }
}
