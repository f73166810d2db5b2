//! Tones as they sound: an oscillator, a filter and an envelope each.

use super::filter::Filter;
use super::oscillator::{Oscillator, sine};
use super::tone::Tone;
use super::{BLOCK, BLOCK_SECONDS, Block, FRAME_SECONDS, Stereo, flush};

const VIBRATO_HERTZ: f32 = 5.3;

/// Vibrato grows over this many seconds, as a singer's does, so short notes stay in tune.
const VIBRATO_ONSET: f32 = 0.45;

/// A voice that has decayed this far, 54 dB, is ended.
const INAUDIBLE: f32 = 0.002;

/// What the voices add themselves to.
#[derive(Default)]
pub(super) struct Bus {
    pub(super) dry: Stereo,
    pub(super) echo: Block,
    pub(super) room: Block,
}

struct Voice {
    tone: Tone,
    layer: usize,
    oscillator: Oscillator,
    filter: Filter,
    /// In seconds; negative during the tone's delay.
    age: f32,
    /// `decay` and `snap` fall from 1, each multiplied by its factor once a block.
    decay: f32,
    decay_factor: f32,
    snap: f32,
    snap_factor: f32,
    /// The gain at the end of the last block, where the next one's ramp starts.
    gain: f32,
    sides: [f32; 2],
}

impl Voice {
    /// Adds a block to the bus, and returns whether there is more to come.
    fn render(&mut self, bus: &mut Bus, layer_gain: f32) -> bool {
        self.age += BLOCK_SECONDS;
        if self.age <= 0.0 {
            return true;
        }
        let envelope = self.advance_envelope();
        let (from, to) = (self.gain, envelope.unwrap_or(0.0) * self.tone.gain * layer_gain);
        self.gain = to;
        // The notes of a closed layer keep their place, at almost no cost.
        if from > 0.0 || to > 0.0 {
            let slope = (to - from) / BLOCK as f32;
            let block = self.next_block();
            for (at, sample) in block.into_iter().enumerate() {
                let sample = sample * (from + slope * at as i32 as f32);
                bus.dry[0][at] += sample * self.sides[0];
                bus.dry[1][at] += sample * self.sides[1];
                bus.echo[at] += sample * self.tone.echo;
                bus.room[at] += sample * self.tone.room;
            }
        }
        envelope.is_some()
    }

    fn advance_envelope(&mut self) -> Option<f32> {
        let tone = &self.tone;
        self.snap = flush(self.snap * self.snap_factor);
        if self.age > tone.attack {
            self.decay = flush(self.decay * self.decay_factor);
        }
        let onset = (self.age / tone.attack).min(1.0);
        let body = tone.sustain + (1.0 - tone.sustain) * self.decay;
        let release = (1.0 - (self.age - tone.length) / tone.release).min(1.0);
        (release > 0.0 && body > INAUDIBLE).then_some(onset * body * release * release)
    }

    fn next_block(&mut self) -> Block {
        let tone = &self.tone;
        let progress = (self.age / tone.length).min(1.0);
        let vibrato = sine(self.age * VIBRATO_HERTZ) * (self.age / VIBRATO_ONSET).min(1.0);
        let semitones =
            tone.offset + tone.drop * self.snap + tone.bend * progress + tone.vibrato * vibrato;
        let step = (tone.pitch * FRAME_SECONDS * libm::exp2f(semitones / 12.0)).min(0.45);
        let shape = if tone.wave.mellows() { 0.3 + 0.7 * self.snap } else { 1.0 } * tone.shape;
        let mut block = self.oscillator.next_block(step, shape, tone.ratio);
        let cutoff = tone.cutoff * libm::exp2f(tone.sweep * self.snap + tone.open * progress);
        self.filter.process(&mut block, tone.pass, cutoff, tone.resonance);
        block
    }
}

/// A bounded set of voices. The list never outgrows its first allocation.
pub(super) struct Voices {
    sounding: Vec<Voice>,
    /// Seeds each voice differently, so that a roll of drums is not one sample repeated.
    started: u32,
}

impl Voices {
    pub(super) fn with_room_for(count: usize) -> Self {
        Self { sounding: Vec::with_capacity(count), started: 0 }
    }

    /// When full, drops the new tone: cutting an old one short would click.
    pub(super) fn start(&mut self, tone: Tone, layer: usize) {
        if self.sounding.len() == self.sounding.capacity() {
            return;
        }
        self.started = self.started.wrapping_add(1);
        let pan = tone.pan.clamp(-1.0, 1.0);
        self.sounding.push(Voice {
            tone,
            layer,
            oscillator: Oscillator::new(tone.wave, self.started),
            filter: Filter::default(),
            age: -tone.delay,
            decay: 1.0,
            decay_factor: libm::exp2f(-BLOCK_SECONDS / tone.decay),
            snap: 1.0,
            snap_factor: libm::exp2f(-BLOCK_SECONDS / tone.snap),
            gain: 0.0,
            // The power is the same wherever it is panned.
            sides: [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()],
        });
    }

    pub(super) fn clear(&mut self) {
        self.sounding.clear();
        self.started = 0;
    }

    pub(super) fn next_block(&mut self, layer_gains: &[f32]) -> Bus {
        let mut bus = Bus::default();
        self.sounding.retain_mut(|voice| voice.render(&mut bus, layer_gains[voice.layer]));
        bus
    }
}
