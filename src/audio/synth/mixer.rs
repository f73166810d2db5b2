//! The synthesiser's front: takes requests from the game and fills buffers for the device.

use super::effect::Effect;
use super::fader::Fader;
use super::harmony::Chord;
use super::jukebox::Jukebox;
use super::limiter::Limiter;
use super::music::Music;
use super::soundboard::Soundboard;
use super::track::Track;
use super::{BLOCK, Frame, SILENCE};

const VOLUME_FADE_SECONDS: f32 = 0.02;

/// The music dips quickly for a big effect, and comes back slowly.
const DIP_FALL_SECONDS: f32 = 0.2;
const DIP_RISE_SECONDS: f32 = 2.0;

pub(crate) struct Mixer {
    jukebox: Jukebox,
    music_volume: f32,
    music_fader: Fader,
    dip_fader: Fader,
    soundboard: Soundboard,
    effects_volume: f32,
    effects_fader: Fader,
    intensity: f32,
    limiter: Limiter,
    /// The last block mixed, and how many of its frames have been handed out.
    block: [Frame; BLOCK],
    taken: usize,
}

impl Mixer {
    /// A mixer at full volume with nothing playing.
    pub(crate) fn new(Music { songs, effects }: Music) -> Self {
        let mut dip_fader = Fader::new(DIP_RISE_SECONDS, DIP_FALL_SECONDS);
        dip_fader.jump_to(1.0);
        Self {
            jukebox: Jukebox::new(songs),
            music_volume: 1.0,
            music_fader: Fader::new(VOLUME_FADE_SECONDS, VOLUME_FADE_SECONDS),
            dip_fader,
            soundboard: Soundboard::new(effects),
            effects_volume: 1.0,
            effects_fader: Fader::new(VOLUME_FADE_SECONDS, VOLUME_FADE_SECONDS),
            intensity: 0.0,
            limiter: Limiter::new(),
            block: [SILENCE; BLOCK],
            taken: BLOCK,
        }
    }

    /// Starts an effect in the centre, unless the same one has only just started.
    pub(crate) fn play(&mut self, effect: Effect) {
        self.play_at(effect, 0.0);
    }

    /// As [`Self::play`], from -1 (left) to 1 (right). Values outside are clamped, and NaN is the
    /// centre. Requests made together sound once, at their mean.
    pub(crate) fn play_at(&mut self, effect: Effect, pan: f32) {
        self.soundboard.request(effect, if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) });
    }

    /// Fades to another track, or to silence. Asking for the current track does nothing.
    pub(crate) fn set_track(&mut self, track: Option<Track>) {
        self.jukebox.select(track);
    }

    /// Both are gains from 0 to 1. Values outside are clamped, and NaN mutes.
    pub(crate) fn set_volumes(&mut self, music: f32, effects: f32) {
        self.music_volume = share(music);
        self.effects_volume = share(effects);
    }

    /// Sets how full the gauge is, from 0 to 1. It may jump: the layers fade by themselves.
    pub(crate) fn set_intensity(&mut self, intensity: f32) {
        self.intensity = share(intensity);
    }

    /// Overwrites `out` with the next frames, as interleaved stereo. Never allocates.
    pub(crate) fn fill(&mut self, out: &mut [f32]) {
        for frame in out.chunks_exact_mut(2) {
            if self.taken == BLOCK {
                self.mix_block();
            }
            frame.copy_from_slice(&self.block[self.taken]);
            self.taken += 1;
        }
    }

    fn mix_block(&mut self) {
        let chord_in = |seconds| self.jukebox.chord_in(seconds).unwrap_or(Chord::D_MAJOR);
        let mut effects = self.soundboard.next_block(self.intensity, chord_in);
        self.effects_fader.apply(self.effects_volume, &mut effects);

        let mut music = self.jukebox.next_block(self.intensity);
        self.music_fader.apply(self.music_volume, &mut music);
        // The music does not dip for effects that are muted.
        let dip = (1.0 - self.soundboard.music_gain()) * self.effects_volume;
        self.dip_fader.apply(1.0 - dip, &mut music);

        for (at, frame) in self.block.iter_mut().enumerate() {
            *frame = self.limiter.process([0, 1].map(|side| music[side][at] + effects[side][at]));
        }
        self.taken = 0;
    }
}

fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
