//! Sound as an endless stream of samples, at a device's rate.

use std::{sync::Arc, time::Duration};

use rodio::{Source, mixer::mixer};

/// Samples that are asked for at once: about 3 ms of stereo.
const BLOCK: usize = 256;
pub(super) const BLOCK_SECONDS: f32 = (BLOCK / 2) as f32 / 44_100.0;

type Fill = dyn Fn(&mut [f32]) + Send + Sync;

#[derive(Clone)]
pub(super) struct Samples {
    fill: Arc<Fill>,
    rate: u32,
    block: [f32; BLOCK],
    taken: usize,
}

impl Samples {
    pub fn new(rate: u32, fill: impl Fn(&mut [f32]) + Send + Sync + 'static) -> Self {
        Self { fill: Arc::new(fill), rate, block: [0.0; BLOCK], taken: BLOCK }
    }

    /// Resamples with rodio's mixer directly. Behind a `Sink`, whose queue cuts a stream into short
    /// spans, the resampler would start afresh at each, and buzz.
    pub fn resampled(self, channels: u16, rate: u32) -> impl Iterator<Item = f32> {
        let (input, output) = mixer(channels, rate);
        input.add(self);
        output
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BLOCK {
            (self.fill)(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}

impl Source for Samples {
    /// Its rate never changes, so it is all one span.
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> u16 {
        2
    }

    fn sample_rate(&self) -> u32 {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    const RATE: u32 = 44_100;

    fn tone() -> Samples {
        let count = AtomicU32::new(0);
        let next = move || libm::sin(f64::from(count.fetch_add(1, Relaxed) / 2) * 0.1) as f32;
        Samples::new(RATE, move |block| block.fill_with(&next))
    }

    /// How far two seconds of the left channel are from the tone itself, in decibels.
    fn error(heard: impl Iterator<Item = f32>, rate: u32) -> f64 {
        let tone: Vec<_> = tone().step_by(2).take(3 * RATE as usize).map(f64::from).collect();
        let (mut signal, mut noise) = (0.0, 1e-12);
        for (frame, heard) in heard.step_by(2).take(2 * rate as usize).map(f64::from).enumerate() {
            let at = frame as f64 * f64::from(RATE) / f64::from(rate);
            let [before, after] = [0, 1].map(|step| tone[at as usize + step]);
            let right = before + (after - before) * at.fract();
            (signal, noise) = (signal + right * right, noise + (heard - right).powi(2));
        }
        10.0 * libm::log10(noise / signal)
    }

    #[test]
    fn every_device_rate_gets_the_same_clean_sound() {
        for rate in [44_100, 48_000, 96_000] {
            let error = error(tone().resampled(2, rate), rate);
            assert!(error < -90.0, "{error:.0} dB at {rate} Hz");
        }
    }

    #[test]
    fn the_measure_hears_the_buzz_of_a_queue() {
        let ((input, output), (queue, queued)) = (mixer(2, 48_000), rodio::queue::queue(false));
        queue.append(tone());
        input.add(queued);
        assert!(error(output, 48_000) > -20.0);
    }
}
