//! Plays effects: merges simultaneous requests into one sound, and tunes it to the music.

use super::effect::{EFFECTS, Effect};
use super::harmony::{Chord, hertz, nearest_note};
use super::reverb::Reverb;
use super::sounds::Sound;
use super::tone::{Tone, Tuning};
use super::voice::Voices;
use super::{BLOCK, Stereo, frames};

/// Enough for every effect to repeat as fast as its gap allows, all at once.
pub(super) const EFFECT_VOICES: usize = 384;

const ROOM_SECONDS: f32 = 1.8;

/// The pan of an effect at the edge. A sound in one ear alone is unpleasant on headphones.
const WIDTH: f32 = 0.8;

/// How long the music stays down for an effect that dips it.
const DIP_SECONDS: f32 = 0.6;

/// The share of its pitch spread that each repeat of an effect gets, in turn.
const DETUNES: [f32; 7] = [0.0, 0.7, -0.4, 1.0, -1.0, 0.3, -0.7];

#[derive(Default)]
struct Slot {
    sound: Sound,
    /// The frame from which the effect may start again.
    ready_at: u64,
    /// An index into [`DETUNES`].
    turn: usize,
    /// The requests since the last block, and the sum of their pans.
    requests: f32,
    pans: f32,
}

pub(super) struct Soundboard {
    /// One for each of [`EFFECTS`].
    slots: Vec<Slot>,
    voices: Voices,
    reverb: Reverb,
    /// Frames rendered so far.
    now: u64,
    /// The music's gain, and the frame until which that holds.
    dip: (f32, u64),
}

impl Soundboard {
    pub(super) fn new(sounds: Vec<Sound>) -> Self {
        Self {
            slots: sounds.into_iter().map(|sound| Slot { sound, ..Slot::default() }).collect(),
            voices: Voices::with_room_for(EFFECT_VOICES),
            reverb: Reverb::new(ROOM_SECONDS),
            now: 0,
            dip: (1.0, 0),
        }
    }

    pub(super) fn request(&mut self, effect: Effect, pan: f32) {
        let slot = effect.index().map(|index| &mut self.slots[index]);
        if let Some(slot) = slot.filter(|slot| slot.ready_at <= self.now) {
            slot.requests += 1.0;
            slot.pans += pan;
        }
    }

    pub(super) fn music_gain(&self) -> f32 {
        if self.now < self.dip.1 { self.dip.0 } else { 1.0 }
    }

    /// `chord_in` gives the music's chord, a number of seconds from now.
    pub(super) fn next_block(&mut self, intensity: f32, chord_in: impl Fn(f32) -> Chord) -> Stereo {
        let mut music_gain = self.music_gain();
        for (slot, entry) in self.slots.iter_mut().zip(&EFFECTS).filter(|it| it.0.requests > 0.0) {
            // Merged requests are heard at their mean pan, and not at the first one's.
            let pan = WIDTH * slot.pans / slot.requests;
            // One chord for the whole effect: the one at the time its first tuned tone sounds.
            let tuned = slot.sound.iter().find(|it| it.1.tuning != Tuning::Fixed);
            let chord = chord_in(tuned.map_or(0.0, |it| it.1.delay));
            for &(_, tone) in &slot.sound {
                let pitch = tuned_pitch(&tone, chord, entry.effect.climb() * intensity);
                let offset = tone.offset + entry.spread * DETUNES[slot.turn];
                self.voices.start(Tone { pitch, offset, pan: tone.pan + pan, ..tone }, 0);
            }
            slot.ready_at = self.now + frames(entry.gap) as u64;
            slot.turn = (slot.turn + 1) % DETUNES.len();
            (slot.requests, slot.pans) = (0.0, 0.0);
            if entry.effect.music_gain() < music_gain {
                music_gain = entry.effect.music_gain();
                self.dip = (music_gain, self.now + frames(DIP_SECONDS) as u64);
            }
        }
        self.now += BLOCK as u64;
        let mut bus = self.voices.next_block(&[1.0]);
        self.reverb.process(&mut bus);
        bus.dry
    }
}

/// `climb` is in semitones.
fn tuned_pitch(tone: &Tone, chord: Chord, climb: f32) -> f32 {
    let low = nearest_note(tone.pitch) + climb as i32;
    match tone.tuning {
        Tuning::Fixed => tone.pitch,
        Tuning::Root => hertz(chord.root(low)),
        Tuning::Triad(count) => {
            hertz((low..).filter(|&it| chord.triad_has(it)).nth(count - 1).unwrap_or(low))
        }
    }
}
