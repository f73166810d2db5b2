//! The recipe for one voice. Notes, drums and effects are all made of tones.

use super::filter::Pass;
use super::harmony::{self, hertz};
use super::oscillator::Wave;
use super::text::{Parsed, level, number, whole};

const MOST_GAIN: f32 = 100.0;

/// How an effect's tone follows the music's chord, upwards from its own pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tuning {
    Fixed,
    Root,
    /// The first, second or a later note of the triad, counted from 1.
    Triad(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub(super) wave: Wave,
    /// The meaning of the shape depends on the wave: see [`Wave`].
    pub(super) shape: f32,
    /// The pitch of [`Wave::Fm`]'s modulator over the tone's.
    pub(super) ratio: f32,
    /// In hertz. An instrument's note replaces it.
    pub(super) pitch: f32,
    pub(super) tuning: Tuning,
    /// Semitones from the note or pitch.
    pub(super) offset: f32,
    /// Semitones above the pitch at the start, dying away by `snap`.
    pub(super) drop: f32,
    /// Semitones gained evenly over the length.
    pub(super) bend: f32,
    /// Semitones either way.
    pub(super) vibrato: f32,
    /// Seconds for `drop`, `sweep` and the depth of FM to halve.
    pub(super) snap: f32,
    pub(super) pass: Pass,
    /// In hertz.
    pub(super) cutoff: f32,
    pub(super) resonance: f32,
    /// Octaves above the cutoff at the start, dying away by `snap`.
    pub(super) sweep: f32,
    /// Octaves that the cutoff gains evenly over the length.
    pub(super) open: f32,
    pub(super) gain: f32,
    /// Seconds of silence before the tone.
    pub(super) delay: f32,
    /// Seconds until the release. An instrument's note replaces it.
    pub(super) length: f32,
    /// Seconds to reach full level.
    pub(super) attack: f32,
    /// Seconds for the level to go half way to `sustain`.
    pub(super) decay: f32,
    pub(super) sustain: f32,
    /// Seconds to fade out. Never zero, because stopping mid-wave is a click.
    pub(super) release: f32,
    /// From -1 (left) to 1 (right).
    pub(super) pan: f32,
    /// The shares sent to the echo and the reverb.
    pub(super) echo: f32,
    pub(super) room: f32,
}

impl Tone {
    pub(super) fn new(wave: Wave) -> Self {
        Self {
            wave,
            shape: 0.5,
            ratio: 1.0,
            pitch: 440.0,
            tuning: Tuning::Fixed,
            offset: 0.0,
            drop: 0.0,
            bend: 0.0,
            vibrato: 0.0,
            snap: 0.1,
            pass: Pass::All,
            cutoff: 1000.0,
            resonance: 0.7,
            sweep: 0.0,
            open: 0.0,
            gain: 1.0,
            delay: 0.0,
            length: 1.0,
            attack: 0.003,
            decay: 0.2,
            sustain: 0.0,
            release: 0.04,
            pan: 0.0,
            echo: 0.0,
            room: 0.0,
        }
    }

    /// The most seconds for which the tone needs a voice.
    pub(super) fn life(&self) -> f32 {
        // Nine halvings make it inaudible.
        let dying = if self.sustain > 0.0 { f32::MAX } else { 9.0 * self.decay };
        self.delay + (self.length + self.release).min(self.attack + dying)
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Parsed<()> {
        let seconds = || number(value, 0.001..=20.0);
        let semitones = || number(value, -72.0..=72.0);
        let share = || number(value, 0.0..=1.0);
        let cutoff = || number(value, 20.0..=16_000.0);
        match key {
            "shape" => self.shape = number(value, 0.0..=10.0)?,
            "ratio" => self.ratio = number(value, 0.1..=16.0)?,
            "pitch" if value.starts_with(char::is_alphabetic) => {
                self.pitch = hertz(harmony::note(value)?);
            }
            "pitch" => self.pitch = number(value, 20.0..=10_000.0)?,
            "tune" if value == "root" => self.tuning = Tuning::Root,
            "tune" => self.tuning = Tuning::Triad(whole(value, 1..=12)? as usize),
            "offset" => self.offset = semitones()?,
            "drop" => self.drop = semitones()?,
            "bend" => self.bend = semitones()?,
            "vibrato" => self.vibrato = semitones()?,
            "snap" => self.snap = seconds()?,
            "lowpass" => (self.pass, self.cutoff) = (Pass::Low, cutoff()?),
            "bandpass" => (self.pass, self.cutoff) = (Pass::Band, cutoff()?),
            "highpass" => (self.pass, self.cutoff) = (Pass::High, cutoff()?),
            "resonance" => self.resonance = number(value, 0.5..=8.0)?,
            "sweep" => self.sweep = number(value, -8.0..=8.0)?,
            "open" => self.open = number(value, -8.0..=8.0)?,
            // Multiplies, so that a part's level keeps the balance of its sound's tones.
            "level" => self.gain *= level(value)?,
            "delay" => self.delay = seconds()?,
            "length" => self.length = seconds()?,
            "attack" => self.attack = seconds()?,
            "decay" => self.decay = seconds()?,
            "sustain" => self.sustain = share()?,
            "release" => self.release = seconds()?,
            "pan" => self.pan = number(value, -1.0..=1.0)?,
            "echo" => self.echo = share()?,
            "room" => self.room = share()?,
            _ => return Err(format!("there is no setting `{key}`")),
        }
        if self.gain > MOST_GAIN {
            return Err("its levels add up to more than 40 decibels".into());
        }
        Ok(())
    }
}
