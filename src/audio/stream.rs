//! The mixer's output as a stream, at a device's rate.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::prelude::*;
use rodio::{Source, dynamic_mixer};

use super::synth::{Mixer, SAMPLE_RATE};

/// Samples mixed under one lock: about 3 ms of stereo.
const BLOCK: usize = 256;
pub(super) const BLOCK_SECONDS: f32 = (BLOCK / 2) as f32 / SAMPLE_RATE as f32;

#[derive(Resource, Clone)]
pub(crate) struct SharedMixer(Arc<Mutex<Mixer>>);

impl Default for SharedMixer {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Mixer::new())))
    }
}

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It goes straight into rodio's mixer. Behind a `Sink`, whose queue cuts a stream into short
    /// frames, the resampler would start afresh at each, and buzz.
    pub(super) fn samples(&self, channels: u16, rate: u32) -> impl Iterator<Item = f32> + use<> {
        let (input, output) = dynamic_mixer::mixer(channels, rate);
        input.add(self.source());
        output
    }

    fn source(&self) -> Stream {
        Stream { mixer: self.clone(), block: [0.0; BLOCK], taken: BLOCK }
    }
}

struct Stream {
    mixer: SharedMixer,
    block: [f32; BLOCK],
    taken: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BLOCK {
            self.mixer.lock().fill(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}

impl Source for Stream {
    /// Its rate never changes, so it is all one frame.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::Track;

    fn playing() -> SharedMixer {
        let mixer = SharedMixer::default();
        mixer.lock().set_track(Some(Track::Boss(0)));
        mixer
    }

    /// How far two seconds of the left channel are from the music itself, in decibels.
    fn error(heard: impl Iterator<Item = f32>, rate: u32) -> f64 {
        let left = |it: f32| f64::from(it);
        let music: Vec<_> = playing().source().step_by(2).take(3 * 44_100).map(left).collect();
        let (mut signal, mut noise) = (0.0, 1e-12);
        for (frame, heard) in heard.step_by(2).take(2 * rate as usize).map(left).enumerate() {
            let at = frame as f64 * f64::from(SAMPLE_RATE) / f64::from(rate);
            let [before, after] = [0, 1].map(|step| music[at as usize + step]);
            let right = before + (after - before) * at.fract();
            (signal, noise) = (signal + right * right, noise + (heard - right).powi(2));
        }
        10.0 * libm::log10(noise / signal)
    }

    #[test]
    fn every_device_rate_gets_the_same_clean_sound() {
        for rate in [44_100, 48_000, 96_000] {
            let error = error(playing().samples(2, rate), rate);
            assert!(error < -90.0, "{error:.0} dB at {rate} Hz");
        }
    }

    #[test]
    fn the_measure_hears_the_buzz_of_a_queue() {
        let ((input, output), (queue, queued)) =
            (dynamic_mixer::mixer(2, 48_000), rodio::queue::queue(false));
        queue.append(playing().source());
        input.add(queued);
        assert!(error(output, 48_000) > -20.0);
    }
}
