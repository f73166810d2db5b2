//! Raw waveforms, with the corners that would alias rounded off.

use std::f32::consts::TAU;

use super::text::Parsed;
use super::{BLOCK, Block};
use crate::rounding::remainder;

#[derive(Clone, Copy, Debug)]
pub(super) enum Wave {
    Sine,
    Triangle,
    Saw,
    /// The shape is its width: 0.5 is a square.
    Pulse,
    /// Three saws, out of tune by the shape in percent, whose beating sounds like an ensemble.
    Saws,
    /// A sine whose phase another sine moves, by the shape in radians: bells, keys and plucks.
    Fm,
    /// Five harmonics, each weaker than the last by the shape.
    Organ,
    Noise,
}

impl Wave {
    pub(super) fn parse(word: &str) -> Parsed<Self> {
        Ok(match word {
            "sine" => Self::Sine,
            "triangle" => Self::Triangle,
            "saw" => Self::Saw,
            "pulse" => Self::Pulse,
            "saws" => Self::Saws,
            "fm" => Self::Fm,
            "organ" => Self::Organ,
            "noise" => Self::Noise,
            _ => return Err(format!("there is no wave `{word}`")),
        })
    }

    /// Whether the wave's shape falls as a note goes on: struck things lose their overtones first.
    pub(super) fn mellows(self) -> bool {
        matches!(self, Self::Fm)
    }
}

pub(super) struct Oscillator {
    wave: Wave,
    /// Positions in the cycle. Most waves use only the first.
    phases: [f32; 3],
    /// Xorshift state; never zero.
    noise: u32,
}

impl Oscillator {
    /// The seed picks the noise, and where the saws of an ensemble start.
    pub(super) fn new(wave: Wave, seed: u32) -> Self {
        let noise = seed.wrapping_mul(0x9e37_79b9) | 1;
        let scatter = if matches!(wave, Wave::Saws) { 0.3 + 0.15 * unit(noise) } else { 0.0 };
        Self { wave, phases: [0.0, scatter, 0.4 * scatter], noise }
    }

    /// The next block, at a pitch of `step` cycles per frame.
    pub(super) fn next_block(&mut self, step: f32, shape: f32, ratio: f32) -> Block {
        let steps = match self.wave {
            Wave::Fm => [step, step * ratio, 0.0],
            Wave::Saws => [step, step * (1.0 + 0.01 * shape), step * (1.0 - 0.0087 * shape)],
            _ => [step, 0.0, 0.0],
        };
        let starts = self.phases;
        self.phases = [0, 1, 2].map(|it| remainder(starts[it] + steps[it] * BLOCK as f32));
        let phase = |which: usize, at: f32| starts[which] + steps[which] * at;
        let saw = |phase| saw(phase, 1.0 / step);
        match self.wave {
            Wave::Sine => block(|at| sine(phase(0, at))),
            Wave::Triangle => block(|at| 4.0 * remainder(phase(0, at) + 0.25).abs() - 1.0),
            Wave::Saw => block(|at| saw(phase(0, at))),
            Wave::Pulse => block(|at| 0.7 * (saw(phase(0, at)) - saw(phase(0, at) + shape))),
            // The middle one is the loudest, so that the three never cancel.
            Wave::Saws => {
                block(|at| 0.8 * saw(phase(0, at)) + 0.4 * (saw(phase(1, at)) + saw(phase(2, at))))
            }
            Wave::Fm => block(|at| sine(phase(0, at) + shape / TAU * sine(phase(1, at)))),
            Wave::Organ => block(|at| {
                let pipe = |harmonic: f32| sine(harmonic * phase(0, at));
                let upper = pipe(3.0) + shape * (pipe(4.0) + shape * pipe(6.0));
                0.7 * (pipe(1.0) + shape * (pipe(2.0) + shape * upper))
            }),
            Wave::Noise => block(|_| {
                self.noise ^= self.noise << 13;
                self.noise ^= self.noise >> 17;
                self.noise ^= self.noise << 5;
                unit(self.noise)
            }),
        }
    }
}

fn block(mut sample: impl FnMut(f32) -> f32) -> Block {
    let mut block = [0.0; BLOCK];
    for (out, at) in block.iter_mut().zip(0..BLOCK as i32) {
        *out = sample(at as f32);
    }
    block
}

fn unit(bits: u32) -> f32 {
    bits as i32 as f32 / i32::MAX as f32
}

/// A corrected parabola: within about 0.1% of a sine, and much cheaper than calling one.
pub(super) fn sine(phase: f32) -> f32 {
    let ramp = 2.0 * remainder(phase);
    let parabola = 4.0 * ramp * (1.0 - ramp.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A ramp whose drop is spread over two samples (a polynomial band-limited step). An instant
/// drop has harmonics above half the sample rate, which fold back as out-of-tune whistles.
fn saw(phase: f32, frames_per_cycle: f32) -> f32 {
    let phase = remainder(phase);
    let nearness = (1.0 - (0.5 - phase.abs()) * frames_per_cycle).max(0.0);
    2.0 * phase - (nearness * nearness).copysign(phase)
}
