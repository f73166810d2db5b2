//! Arranges a written score as a list of timed tones, so that playing it needs no parsing.

use super::instruments::{ARPEGGIO, HAT, KICK, PAD, SNARE};
use super::notation::{Chord, Grid, STEPS_PER_BAR, Score, Section, marks, note_number};
use super::voice::Tone;
use super::{FRAME_SECONDS, SAMPLE_RATE};

/// MIDI numbers of the lowest root that each part plays: A1 and E3.
const BASS_REGISTER: i32 = 33;
const HARMONY_REGISTER: i32 = 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Melody,
    Harmony,
    Bass,
    Drums,
}

pub(super) struct Cue {
    /// Frames from the start of the song.
    pub(super) frame: usize,
    pub(super) part: Part,
    pub(super) tone: Tone,
}

pub(super) struct Song {
    /// In order of time, and all before `length`.
    pub(super) cues: Vec<Cue>,
    /// In frames.
    pub(super) length: usize,
    /// A whole number, so that every pass of the loop falls on the same frames.
    pub(super) frames_per_step: usize,
}

impl Song {
    pub(super) fn arrange(score: &Score) -> Result<Self, String> {
        let frames_per_step = SAMPLE_RATE as usize * 60 / (score.beats_per_minute * 4);
        let mut song = Self { cues: Vec::new(), length: 0, frames_per_step };
        for section in score.sections {
            song.append(score, section)?;
        }
        song.cues.sort_by_key(|cue| cue.frame);
        Ok(song)
    }

    fn append(&mut self, score: &Score, section: &Section) -> Result<(), String> {
        let chords: Vec<_> =
            section.chords.split_whitespace().map(Chord::parse).collect::<Result<_, _>>()?;
        let bars = chords.len();

        for mark in marks(section.melody, Grid::Eighths, bars)? {
            let tone = self.note(score.lead, note_number(mark.symbol)?, mark.steps);
            self.cue(mark.step, Part::Melody, tone);
        }
        for (riff, part, instrument, register) in [
            (section.bass, Part::Bass, score.bass, BASS_REGISTER),
            (section.arpeggio, Part::Harmony, ARPEGGIO, HARMONY_REGISTER),
        ] {
            for mark in marks(riff, Grid::Sixteenths, bars)? {
                let number =
                    chords[mark.step / STEPS_PER_BAR].note_number(mark.symbol, register)?;
                self.cue(mark.step, part, self.note(instrument, number, mark.steps));
            }
        }
        for (bar, chord) in chords.iter().enumerate() {
            for (degree, pan) in [("3", 0.5), ("5", -0.3)] {
                let number = chord.note_number(degree, HARMONY_REGISTER)?;
                let tone = self.note(PAD.pan(pan), number, STEPS_PER_BAR);
                self.cue(bar * STEPS_PER_BAR, Part::Harmony, tone);
            }
        }
        for (line, drum) in [(section.kick, KICK), (section.snare, SNARE), (section.hat, HAT)] {
            for mark in marks(line, Grid::Sixteenths, bars)? {
                if mark.symbol != "x" {
                    return Err(format!("`{}` is not a drum stroke", mark.symbol));
                }
                // Strokes between the eighths are softer, as a drummer's are.
                let accent = if mark.step.is_multiple_of(2) { 1.0 } else { 0.6 };
                for &tone in drum {
                    self.cue(mark.step, Part::Drums, Tone { gain: tone.gain * accent, ..tone });
                }
            }
        }
        self.length += bars * STEPS_PER_BAR * self.frames_per_step;
        Ok(())
    }

    fn note(&self, instrument: Tone, midi_number: i32, steps: usize) -> Tone {
        Tone {
            pitch: 440.0 * libm::exp2f((midi_number - 69) as f32 / 12.0),
            seconds: (steps * self.frames_per_step) as f32 * FRAME_SECONDS,
            ..instrument
        }
    }

    /// `step` counts from the start of the section being appended.
    fn cue(&mut self, step: usize, part: Part, tone: Tone) {
        self.cues.push(Cue { frame: self.length + step * self.frames_per_step, part, tone });
    }
}
