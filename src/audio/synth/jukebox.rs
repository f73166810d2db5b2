//! Changes tracks: fades the old one out, then starts the new one from its first bar.

use super::Stereo;
use super::fader::Fader;
use super::harmony::Chord;
use super::sequencer::Sequencer;
use super::song::Song;
use super::track::Track;

const FADE_SECONDS: f32 = 0.3;

pub(super) struct Jukebox {
    /// `playing` and `wanted` are indices into this.
    songs: Vec<(Track, Song)>,
    playing: Option<usize>,
    wanted: Option<usize>,
    sequencer: Sequencer,
    fader: Fader,
}

impl Jukebox {
    pub(super) fn new(songs: Vec<(Track, Song)>) -> Self {
        let fader = Fader::new(FADE_SECONDS, FADE_SECONDS);
        Self { songs, playing: None, wanted: None, sequencer: Sequencer::new(), fader }
    }

    pub(super) fn select(&mut self, track: Option<Track>) {
        let find = |track| self.songs.iter().position(|it| it.0 == track);
        self.wanted = track.and_then(|track| find(track).or_else(|| find(track.stand_in())));
    }

    /// The chord that will be sounding in a number of seconds.
    pub(super) fn chord_in(&self, seconds: f32) -> Option<Chord> {
        self.sequencer.chord_in(&self.songs[self.playing?].1, seconds)
    }

    pub(super) fn next_block(&mut self, intensity: f32) -> Stereo {
        let play = |index: usize| self.sequencer.next_block(&self.songs[index].1, intensity);
        let mut sound = self.playing.map(play).unwrap_or_default();
        let is_changing = self.playing != self.wanted;
        let gain = self.fader.apply(if is_changing { 0.0 } else { 1.0 }, &mut sound);
        if is_changing && (gain == 0.0 || self.playing.is_none()) {
            self.playing = self.wanted;
            if let Some(index) = self.playing {
                self.sequencer.cue(&self.songs[index].1, 0, intensity);
            }
            // A song starts from silence anyway, and fading in would swallow its first beat.
            self.fader.jump_to(1.0);
        }
        sound
    }
}
