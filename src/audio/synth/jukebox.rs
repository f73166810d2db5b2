//! Changes tracks: fades the old one out, then starts the new one from its first bar.

use super::fader::Fader;
use super::sequencer::Sequencer;
use super::song::Song;
use super::tracks::{SCORES, Track};
use super::{Frame, SILENCE};

const FADE_SECONDS: f32 = 0.3;

/// Keeps the music under the effects, which carry information.
const MUSIC_GAIN: f32 = 0.7;

pub(super) struct Jukebox {
    /// One for each of [`SCORES`]; `playing` and `wanted` index it.
    songs: Vec<Song>,
    playing: Option<usize>,
    wanted: Option<usize>,
    sequencer: Sequencer,
    fader: Fader,
}

impl Jukebox {
    pub(super) fn new() -> Self {
        let arrange = |score| Song::arrange(score).expect("the built-in scores are well formed");
        Self {
            songs: SCORES.into_iter().map(arrange).collect(),
            playing: None,
            wanted: None,
            sequencer: Sequencer::new(),
            fader: Fader::new(FADE_SECONDS),
        }
    }

    pub(super) fn select(&mut self, track: Option<Track>) {
        self.wanted = track.map(Track::index);
    }

    pub(super) fn next_frame(&mut self) -> Frame {
        let changing = self.playing != self.wanted;
        let gain = self.fader.slide_towards(if changing { 0.0 } else { 1.0 });
        if changing && (gain == 0.0 || self.playing.is_none()) {
            self.playing = self.wanted;
            self.sequencer.rewind();
            // A song starts from silence anyway, and fading in would swallow its first beat.
            self.fader.jump_to(1.0);
            return SILENCE;
        }
        let Some(index) = self.playing else { return SILENCE };
        let [left, right] = self.sequencer.next_frame(&self.songs[index]);
        [left * gain * MUSIC_GAIN, right * gain * MUSIC_GAIN]
    }
}
