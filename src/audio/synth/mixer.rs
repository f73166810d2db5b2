//! The synthesiser's front: takes requests from the game and fills buffers for the device.

use super::effect::Effect;
use super::fader::Fader;
use super::frames;
use super::jukebox::Jukebox;
use super::limiter::Limiter;
use super::tracks::Track;
use super::voice::{Tone, Voices};

/// Enough for every effect to repeat as fast as its gap allows, all at once.
pub(super) const EFFECT_VOICES: usize = 112;

const VOLUME_FADE_SECONDS: f32 = 0.02;

/// The share of its pitch spread that each repeat of an effect gets, in turn.
const DETUNES: [f32; 7] = [0.0, 0.7, -0.4, 1.0, -1.0, 0.3, -0.7];

#[derive(Clone, Copy, Default)]
struct Retrigger {
    /// The frame from which the effect may start again.
    ready_at: u64,
    /// An index into [`DETUNES`].
    turn: usize,
}

pub(crate) struct Mixer {
    jukebox: Jukebox,
    music_volume: f32,
    music_fader: Fader,
    effects: Voices,
    effects_volume: f32,
    effects_fader: Fader,
    /// Indexed by [`Effect`].
    retriggers: [Retrigger; Effect::COUNT],
    /// Frames rendered so far.
    now: u64,
    limiter: Limiter,
}

impl Mixer {
    /// A mixer at full volume with nothing playing.
    pub(crate) fn new() -> Self {
        Self {
            jukebox: Jukebox::new(),
            music_volume: 1.0,
            music_fader: Fader::new(VOLUME_FADE_SECONDS),
            effects: Voices::with_room_for(EFFECT_VOICES),
            effects_volume: 1.0,
            effects_fader: Fader::new(VOLUME_FADE_SECONDS),
            retriggers: [Retrigger::default(); Effect::COUNT],
            now: 0,
            limiter: Limiter::new(),
        }
    }

    /// Starts an effect, unless the same one has only just started.
    pub(crate) fn play(&mut self, effect: Effect) {
        let retrigger = &mut self.retriggers[effect as usize];
        if self.now < retrigger.ready_at {
            return;
        }
        let detune = 1.0 + effect.pitch_spread() * DETUNES[retrigger.turn];
        retrigger.ready_at = self.now + frames(effect.minimum_gap()) as u64;
        retrigger.turn = (retrigger.turn + 1) % DETUNES.len();
        for &tone in effect.tones() {
            self.effects.start(Tone { pitch: tone.pitch * detune, ..tone });
        }
    }

    /// Fades to another track, or to silence. Asking for the current track does nothing.
    pub(crate) fn set_track(&mut self, track: Option<Track>) {
        self.jukebox.select(track);
    }

    /// Both are gains from 0 to 1. Values outside are clamped, and NaN mutes.
    pub(crate) fn set_volumes(&mut self, music: f32, effects: f32) {
        let valid = |volume: f32| if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        self.music_volume = valid(music);
        self.effects_volume = valid(effects);
    }

    /// Overwrites `out` with the next frames, as interleaved stereo. Never allocates.
    pub(crate) fn fill(&mut self, out: &mut [f32]) {
        for frame in out.chunks_exact_mut(2) {
            let music_gain = self.music_fader.slide_towards(self.music_volume);
            let effects_gain = self.effects_fader.slide_towards(self.effects_volume);
            let music = self.jukebox.next_frame();
            let effects = self.effects.next_frame();
            let mix = |side: usize| music[side] * music_gain + effects[side] * effects_gain;
            frame.copy_from_slice(&self.limiter.process([mix(0), mix(1)]));
            self.now += 1;
        }
    }
}
