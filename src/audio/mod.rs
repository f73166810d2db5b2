//! Sound. Everything is synthesised as it plays, by one mixer that feeds one endless stream.
//!
//! No sound has an entity of its own, so none is left behind when there is no sound device.

mod synth;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, Source},
    prelude::*,
};

pub(crate) use self::synth::{Effect, Track};
use self::synth::{Mixer, SAMPLE_RATE};

/// Samples mixed under one lock: about 6 ms of stereo.
const BLOCK: usize = 512;

#[derive(Resource, Asset, TypePath, Clone)]
pub(crate) struct Speakers(Arc<Mutex<Mixer>>);

impl Speakers {
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn plugin(app: &mut App) {
    let speakers = Speakers(Arc::new(Mutex::new(Mixer::new())));
    app.add_audio_source::<Speakers>().insert_resource(speakers.clone());
    let stream = app.world_mut().resource_mut::<Assets<Speakers>>().add(speakers);
    app.world_mut().spawn(AudioPlayer(stream));
}

pub(crate) struct Stream {
    speakers: Speakers,
    block: [f32; BLOCK],
    taken: usize,
}

impl Decodable for Speakers {
    type DecoderItem = f32;
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { speakers: self.clone(), block: [0.0; BLOCK], taken: BLOCK }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BLOCK {
            self.speakers.mixer().fill(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}

impl Source for Stream {
    fn current_frame_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> u16 {
        2
    }

    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
