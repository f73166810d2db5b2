//! A theme as it is held in memory, and the notes of any one bar of it.
//!
//! Notes are worked out a bar at a time as they play. Listing them all would slow the launch.

use super::SAMPLE_RATE;
use super::harmony::Chord;
use super::pattern::{Key, Pattern, Stroke};
use super::sounds::Sound;

#[derive(Default)]
pub(super) struct Song {
    /// Beats a minute.
    pub(super) tempo: f32,
    pub(super) steps_per_beat: usize,
    pub(super) steps_per_bar: usize,
    /// How late every second step is, in steps.
    pub(super) swing: f32,
    /// The echo's delay, in steps.
    pub(super) echo: f32,
    /// The reverb's length, in seconds.
    pub(super) room: f32,
    pub(super) parts: Vec<Part>,
    pub(super) patterns: Vec<Pattern>,
    /// In order; never empty.
    pub(super) sections: Vec<Section>,
    /// One for every step of the song. `None` stops every part.
    pub(super) chords: Vec<Option<Chord>>,
}

#[derive(Default)]
pub(super) struct Part {
    pub(super) name: String,
    pub(super) sound: Sound,
    /// 0 is always heard; the others join in turn as the intensity rises.
    pub(super) layer: usize,
    /// The note from which a grid's chords are built.
    pub(super) low: i32,
    /// The parts whose patterns this one plays: the first of them that is playing.
    pub(super) follows: Vec<usize>,
    /// Whether it plays a harmony under a tune, in place of the tune.
    pub(super) is_under: bool,
    /// In semitones.
    pub(super) shift: i32,
    /// Bars by which it enters late in each section, as in a canon.
    pub(super) late: usize,
    /// Steps by which it hears each chord early.
    pub(super) early: usize,
    /// The share of each note's written length that is held.
    pub(super) hold: f32,
    /// How far its notes are panned, to each side in turn.
    pub(super) spread: f32,
}

pub(super) struct Section {
    pub(super) first_bar: usize,
    /// In semitones. The song's chords are shifted already.
    pub(super) shift: i32,
    /// One for each part: its pattern and that pattern's shift, unless it rests.
    pub(super) entries: Vec<Option<(usize, i32)>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub(super) part: usize,
    pub(super) drum: Option<char>,
    /// Unused by drums.
    pub(super) pitch: i32,
    /// Steps from the start of the bar.
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) strength: f32,
    pub(super) pan: f32,
}

/// The strength of a note between beats. Equal notes sound like a machine.
const OFF_BEAT: f32 = 0.85;

impl Song {
    pub(super) fn bars(&self) -> usize {
        self.chords.len() / self.steps_per_bar
    }

    pub(super) fn frames_per_step(&self) -> f64 {
        f64::from(SAMPLE_RATE) * 60.0 / (f64::from(self.tempo) * self.steps_per_beat as f64)
    }

    pub(super) fn section_at(&self, bar: usize) -> usize {
        self.sections.partition_point(|it| it.first_bar <= bar) - 1
    }

    /// Steps past the end wrap round.
    pub(super) fn chord(&self, step: usize) -> Option<Chord> {
        self.chords[step % self.chords.len()]
    }

    /// Moves a place in the bar from where it is written to where it is played.
    pub(super) fn swung(&self, step: f32) -> f32 {
        step + self.swing * (1.0 - (step % 2.0 - 1.0).abs())
    }

    /// Calls `play` with every note that starts in a bar. Never allocates.
    pub(super) fn notes(&self, bar: usize, mut play: impl FnMut(Note)) {
        let section = &self.sections[self.section_at(bar)];
        for (index, part) in self.parts.iter().enumerate() {
            let followed = || part.follows.iter().find_map(|&it| section.entries[it]);
            let Some((pattern, shift)) = section.entries[index].or_else(followed) else { continue };
            let Some(place) = (bar - section.first_bar).checked_sub(part.late) else { continue };
            let bars = &self.patterns[pattern].bars;
            for (count, stroke) in bars[place % bars.len()].iter().enumerate() {
                let is_on_beat = stroke.start % self.steps_per_beat as f32 == 0.0;
                let strength = stroke.strength * if is_on_beat { 1.0 } else { OFF_BEAT };
                let pan = if count % 2 == 0 { -part.spread } else { part.spread };
                self.split(bar, part, stroke, |chord, start, end| {
                    let note =
                        Note { part: index, drum: None, pitch: 0, start, end, strength, pan };
                    let mut pitched = |pitch: i32, pan| {
                        play(Note { pitch: pitch + shift + part.shift, pan, ..note });
                    };
                    match stroke.key {
                        Key::Note(it) if part.is_under => {
                            pitched(chord.under(it + section.shift + shift) - shift, pan);
                        }
                        Key::Note(it) => pitched(it + section.shift, pan),
                        Key::Rung(rung) => pitched(chord.rung(part.low, rung), pan),
                        Key::Added => pitched(chord.added(part.low), pan),
                        Key::Chord => {
                            let sides = [-part.spread, 0.0, part.spread];
                            let notes = chord.voicing(part.low).into_iter().zip(sides);
                            notes.for_each(|(pitch, pan)| pitched(pitch, pan));
                        }
                        Key::Drum(letter) => play(Note { drum: Some(letter), ..note }),
                    }
                });
            }
        }
    }

    /// Calls `play` with each span of a stroke. A stop ends any stroke, and a new chord strikes
    /// again one that takes its pitch from the chord.
    fn split(
        &self,
        bar: usize,
        part: &Part,
        stroke: &Stroke,
        mut play: impl FnMut(Chord, f32, f32),
    ) {
        let follows_chords = part.is_under || !matches!(stroke.key, Key::Note(_) | Key::Drum(_));
        let chord_at = |step: usize| self.chord(bar * self.steps_per_bar + step + part.early);
        let mut start = stroke.start;
        let Some(mut chord) = chord_at(start as usize) else { return };
        for step in start as usize + 1..(stroke.end - 0.01).ceil() as usize {
            match chord_at(step) {
                None => return play(chord, start, step as f32),
                Some(next) if next != chord && follows_chords => {
                    play(chord, start, step as f32);
                    (chord, start) = (next, step as f32);
                }
                Some(_) => {}
            }
        }
        play(chord, start, stroke.end);
    }
}
