//! Sound. Everything is synthesised as it plays, by one mixer that feeds one endless stream.

mod synth;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

pub(crate) use self::synth::{Effect, Music, MusicError, MusicFiles, Track};
use self::synth::{Mixer, SAMPLE_RATE};
use crate::platform::sound;

#[derive(Resource, Clone)]
pub(crate) struct SharedMixer(Arc<Mutex<Mixer>>);

impl Default for SharedMixer {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(Music::default()))))
    }
}

impl SharedMixer {
    /// Replaces the mixer with a silent one that has other songs and effects.
    pub fn set_music(&self, music: Music) {
        // The device waits on the lock, so the old mixer is freed only after that is released.
        let mut mixer = Mixer::new(music);
        std::mem::swap(&mut *self.lock(), &mut mixer);
    }

    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays the `SharedMixer` on whichever device there is.
pub(crate) fn plugin(app: &mut App) {
    let mixer = app.world_mut().get_resource_or_init::<SharedMixer>().clone();
    sound::play(SAMPLE_RATE, move |samples| mixer.lock().fill(samples));
}
