//! One sounding tone: oscillator, filter and envelope. Notes, drums and effects are all tones.

use std::f32::consts::TAU;

use super::oscillator::{Oscillator, Wave};
use super::{FRAME_SECONDS, Frame, SILENCE, frames};

/// Every tone ramps to zero over this many seconds, because stopping mid-wave is a click.
pub(super) const RELEASE: f32 = 0.02;

/// The recipe for a sound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub(super) wave: Wave,
    /// Starting pitch, in hertz.
    pub(super) pitch: f32,
    /// The last pitch divided by the first.
    pub(super) bend: f32,
    /// Length in seconds, not counting the release.
    pub(super) seconds: f32,
    pub(super) gain: f32,
    /// Seconds of silence before the tone.
    pub(super) delay: f32,
    /// Seconds to reach full level.
    pub(super) attack: f32,
    /// Seconds for the level to halve.
    pub(super) half_life: f32,
    /// The low-pass cutoff as a multiple of the pitch.
    pub(super) brightness: f32,
    /// From -1 (left) to 1 (right).
    pub(super) pan: f32,
}

impl Tone {
    /// A struck sound that has nearly died away after `seconds`.
    pub(super) const fn new(wave: Wave, pitch: f32, seconds: f32, gain: f32) -> Self {
        Self {
            wave,
            pitch,
            bend: 1.0,
            seconds,
            gain,
            delay: 0.0,
            attack: 0.003,
            half_life: seconds / 4.0,
            brightness: 6.0,
            pan: 0.0,
        }
    }

    pub(super) const fn bend_to(self, pitch: f32) -> Self {
        Self { bend: pitch / self.pitch, ..self }
    }

    pub(super) const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub(super) const fn envelope(self, attack: f32, half_life: f32) -> Self {
        Self { attack, half_life, ..self }
    }

    pub(super) const fn brightness(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    pub(super) const fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}

struct Voice {
    tone: Tone,
    oscillator: Oscillator,
    frames_to_wait: usize,
    frames_left: usize,
    /// Pitch in cycles per frame, and the factor that bends it each frame.
    step: f32,
    step_factor: f32,
    /// The decay, falling from 1, and the factor that lowers it each frame.
    level: f32,
    level_factor: f32,
    /// The attack, rising from 0 to 1, and what it gains each frame.
    onset: f32,
    onset_slope: f32,
    /// Two one-pole low-pass filters in series.
    filter: [f32; 2],
}

impl Voice {
    fn new(tone: Tone) -> Self {
        let length = frames(tone.seconds + RELEASE);
        Self {
            tone,
            oscillator: Oscillator::new(tone.wave, tone.pitch.to_bits()),
            frames_to_wait: frames(tone.delay),
            frames_left: length,
            step: tone.pitch * FRAME_SECONDS,
            step_factor: libm::powf(tone.bend, 1.0 / length as f32),
            level: 1.0,
            level_factor: libm::exp2f(-FRAME_SECONDS / tone.half_life),
            onset: 0.0,
            onset_slope: FRAME_SECONDS / tone.attack,
            filter: [0.0; 2],
        }
    }

    fn next_sample(&mut self) -> f32 {
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            return 0.0;
        }
        self.frames_left -= 1;
        self.step *= self.step_factor;
        self.level *= self.level_factor;
        self.onset = (self.onset + self.onset_slope).min(1.0);
        let release = (self.frames_left as f32 * (FRAME_SECONDS / RELEASE)).min(1.0);

        // The filter closes as the level falls: struck things lose their overtones first.
        let cutoff = TAU * self.step * self.tone.brightness * (0.4 + 0.6 * self.level);
        let smoothing = cutoff / (1.0 + cutoff);
        let raw = self.oscillator.next_sample(self.step);
        self.filter[0] += smoothing * (raw - self.filter[0]);
        self.filter[1] += smoothing * (self.filter[0] - self.filter[1]);

        self.filter[1] * self.tone.gain * self.onset * self.level * release
    }
}

/// A bounded set of voices. The list never outgrows its first allocation.
pub(super) struct Voices(Vec<Voice>);

impl Voices {
    pub(super) fn with_room_for(count: usize) -> Self {
        Self(Vec::with_capacity(count))
    }

    /// When full, drops the new tone: cutting an old one short would click.
    pub(super) fn start(&mut self, tone: Tone) {
        if self.0.len() < self.0.capacity() {
            self.0.push(Voice::new(tone));
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn next_frame(&mut self) -> Frame {
        let [mut left, mut right] = SILENCE;
        self.0.retain_mut(|voice| {
            let sample = voice.next_sample();
            left += sample * (1.0 - voice.tone.pan);
            right += sample * (1.0 + voice.tone.pan);
            voice.frames_left > 0
        });
        [left, right]
    }
}
