//! Plays a song round and round. Notes and tails ring on over the loop point, so it has no seam.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::echo::Echo;
use super::fader::Fader;
use super::harmony::{Chord, hertz};
use super::reverb::Reverb;
use super::song::{Note, Song};
use super::tone::Tone;
use super::voice::Voices;
use super::{BLOCK, FRAME_SECONDS, Stereo, frames};

/// The layers of a song: one that is always heard, and three that join as the intensity rises.
pub(super) const LAYERS: usize = 4;

/// The intensity at which each layer starts to open. It is fully open `LAYER_SPAN` higher.
const LAYER_STARTS: [f32; LAYERS] = [-1.0, 0.05, 0.35, 0.65];
const LAYER_SPAN: f32 = 0.25;

/// A commit empties the gauge at once. The layers leave slowly, or the music would lurch.
const LAYER_OPENING_SECONDS: f32 = 0.7;
const LAYER_CLOSING_SECONDS: f32 = 3.5;

pub(super) const MUSIC_VOICES: usize = 96;
const NOTES_PER_BAR: usize = 512;

pub(super) struct Sequencer {
    /// Frames since the start of the song, and the next bar to read. Both count on through loops.
    now: u64,
    next_bar: u64,
    /// Notes that are read and not yet started, each with the frame at which it is due.
    waiting: Vec<(u64, Note)>,
    voices: Voices,
    layers: [Fader; LAYERS],
    echo: Echo,
    reverb: Reverb,
}

impl Sequencer {
    pub(super) fn new() -> Self {
        let mut layers =
            LAYER_STARTS.map(|_| Fader::new(LAYER_OPENING_SECONDS, LAYER_CLOSING_SECONDS));
        layers[0].jump_to(1.0);
        Self {
            now: 0,
            next_bar: 0,
            waiting: Vec::with_capacity(NOTES_PER_BAR),
            voices: Voices::with_room_for(MUSIC_VOICES),
            layers,
            echo: Echo::new(),
            reverb: Reverb::new(1.0),
        }
    }

    /// Forgets all sound, and goes to the start of a bar.
    pub(super) fn cue(&mut self, song: &Song, bar: u64, intensity: f32) {
        (self.now, self.next_bar) = (frame_of(song, bar, 0.0), bar);
        self.waiting.clear();
        self.voices.clear();
        self.echo.clear();
        self.reverb.reset(song.room);
        for (layer, fader) in self.layers.iter_mut().enumerate() {
            fader.jump_to(layer_gain(layer, intensity));
        }
    }

    /// The chord that will be sounding in `seconds`. If the song rests then, the chord before that.
    pub(super) fn chord_in(&self, song: &Song, seconds: f32) -> Option<Chord> {
        let frame = self.now as f64 + f64::from(seconds / FRAME_SECONDS);
        let step = (frame / song.frames_per_step()) as usize;
        (0..=step).rev().take(song.chords.len()).find_map(|step| song.chord(step))
    }

    pub(super) fn next_block(&mut self, song: &Song, intensity: f32) -> Stereo {
        self.now += BLOCK as u64;
        if frame_of(song, self.next_bar, 0.0) < self.now {
            self.read_bar(song);
        }
        self.waiting.retain(|&(due, note)| {
            if due < self.now {
                tones(song, note).for_each(|it| self.voices.start(it, song.parts[note.part].layer));
            }
            due >= self.now
        });
        let gains: [f32; LAYERS] =
            std::array::from_fn(|it| self.layers[it].slide_towards(layer_gain(it, intensity)));
        let mut bus = self.voices.next_block(&gains);
        self.echo.process(&mut bus, (f64::from(song.echo) * song.frames_per_step()) as usize);
        self.reverb.process(&mut bus);
        bus.dry
    }

    fn read_bar(&mut self, song: &Song) {
        song.notes((self.next_bar % song.bars() as u64) as usize, |note| {
            if self.waiting.len() < NOTES_PER_BAR {
                self.waiting.push((frame_of(song, self.next_bar, note.start), note));
            }
        });
        self.next_bar += 1;
    }
}

/// The first bar in which a note would find no room, and why.
pub(super) fn first_crowded_bar(song: &Song) -> Option<(usize, String)> {
    let (mut notes, mut endings) = (Vec::new(), BinaryHeap::new());
    for bar in 0..song.bars() {
        notes.clear();
        song.notes(bar, |note| notes.extend((notes.len() <= NOTES_PER_BAR).then_some(note)));
        if notes.len() > NOTES_PER_BAR {
            return Some((bar, format!("it is over the limit of {NOTES_PER_BAR} notes")));
        }
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        for &note in &notes {
            let start = frame_of(song, bar as u64, note.start);
            while endings.peek().is_some_and(|&Reverse(end)| end <= start) {
                endings.pop();
            }
            endings.extend(tones(song, note).map(|it| Reverse(start + frames(it.life()) as u64)));
            if endings.len() > MUSIC_VOICES {
                return Some((bar, format!("more than {MUSIC_VOICES} tones sound at once")));
            }
        }
    }
    None
}

fn layer_gain(layer: usize, intensity: f32) -> f32 {
    ((intensity - LAYER_STARTS[layer]) / LAYER_SPAN).clamp(0.0, 1.0)
}

pub(super) fn frame_of(song: &Song, bar: u64, step: f32) -> u64 {
    let steps = (bar * song.steps_per_bar as u64) as f64 + f64::from(song.swung(step));
    (steps * song.frames_per_step()) as u64
}

fn tones(song: &Song, note: Note) -> impl Iterator<Item = Tone> {
    let part = &song.parts[note.part];
    let steps = (song.swung(note.end) - song.swung(note.start)) * part.hold;
    let length = steps * song.frames_per_step() as f32 * FRAME_SECONDS;
    part.sound.iter().filter(move |it| it.0 == note.drum).map(move |&(drum, tone)| {
        let tone = Tone { gain: tone.gain * note.strength, pan: tone.pan + note.pan, ..tone };
        if drum.is_some() { tone } else { Tone { pitch: hertz(note.pitch), length, ..tone } }
    })
}
