//! Keeps the sound on the system's default device, as devices come and go.

use std::{
    error::Error,
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use rodio::{
    DeviceTrait,
    cpal::{
        self, BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig,
        traits::{HostTrait, StreamTrait},
    },
};

use super::{
    quiet::quietly,
    samples::{BLOCK_SECONDS, Samples},
};

/// From an effect's start in the mixer to its leaving the device's buffer, at most.
const LATENCY_SECONDS: f32 = 0.035;
const CHECK_PERIOD: Duration = Duration::from_secs(1);

/// From now on, plays the stereo samples that `fill` gives, at `rate` frames a second.
pub(crate) fn play(rate: u32, fill: impl Fn(&mut [f32]) + Send + Sync + 'static) {
    thread::spawn(move || keep_playing(&Samples::new(rate, fill)));
}

fn keep_playing(source: &Samples) {
    let mut slot = OutputSlot::default();
    loop {
        let open = || {
            // The game's own messages wait for this lock, and so are not silenced with ALSA's.
            let _lock = io::stderr().lock();
            quietly(|| Output::open(source).ok())
        };
        if let Some(news) = slot.refresh(Output::works, open) {
            let _ = writeln!(io::stderr(), "{news}");
        }
        thread::sleep(CHECK_PERIOD);
    }
}

/// Holds an output for as long as it works, and then looks for another.
struct OutputSlot<T> {
    output: Option<T>,
    has_complained: bool,
}

impl<T> Default for OutputSlot<T> {
    fn default() -> Self {
        Self { output: None, has_complained: false }
    }
}

impl<T> OutputSlot<T> {
    /// Returns what the player should be told.
    fn refresh(
        &mut self,
        works: impl Fn(&T) -> bool,
        open: impl FnOnce() -> Option<T>,
    ) -> Option<&'static str> {
        // The old one is closed first, because some devices can be opened only once.
        self.output = self.output.take().filter(works);
        self.output = self.output.take().or_else(open);
        let is_news = self.output.is_none() && !self.has_complained;
        self.has_complained |= is_news;
        is_news.then_some("There is no sound device. Sound starts when one is plugged in.")
    }
}

struct Output {
    _stream: cpal::Stream,
    device_name: Option<String>,
    /// Set whenever the device takes samples. One that is unplugged stops taking them, with or
    /// without an error.
    is_pulling: Arc<AtomicBool>,
}

impl Output {
    fn open(source: &Samples) -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host().default_output_device().ok_or("no device")?;
        let usual = device.default_output_config()?;
        let build = match usual.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U8 => build::<u8>,
            _ => build::<f32>,
        };
        let is_pulling = Arc::new(AtomicBool::new(false));
        let with = |buffer_size| {
            build(&device, &StreamConfig { buffer_size, ..usual.config() }, source, &is_pulling)
        };
        let short = BufferSize::Fixed(buffer_frames(usual.sample_rate().0));
        let stream = with(short).or_else(|_| with(BufferSize::Default))?;
        stream.play()?;
        Ok(Self { _stream: stream, device_name: device.name().ok(), is_pulling })
    }

    fn works(&self) -> bool {
        let default_name =
            cpal::default_host().default_output_device().and_then(|it| it.name().ok());
        self.is_pulling.swap(false, Relaxed) && default_name == self.device_name
    }
}

/// A buffer short enough for `LATENCY_SECONDS`. ALSA's own choice is 100 ms.
fn buffer_frames(rate: u32) -> u32 {
    ((LATENCY_SECONDS - BLOCK_SECONDS) * rate as f32) as u32 / 64 * 64
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: &StreamConfig,
    source: &Samples,
    is_pulling: &Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::BuildStreamError> {
    let (mut samples, is_pulling) =
        (source.clone().resampled(config.channels, config.sample_rate.0), is_pulling.clone());
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        is_pulling.store(true, Relaxed);
        out.fill_with(|| T::from_sample(samples.next().unwrap_or(0.0)));
    };
    // The error callback sleeps, because ALSA reports a lost device again at once, for ever.
    device.build_output_stream(config, fill, |_| thread::sleep(Duration::from_millis(20)), None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_replaced_when_there_is_one_and_its_lack_is_told_once() {
        let mut slot = OutputSlot::default();
        let plugged = [None, None, Some("speakers"), Some("speakers"), None, Some("headphones")];
        let mut opened = 0;
        let told = plugged.map(|device| {
            let news =
                slot.refresh(|&open| Some(open) == device, || device.inspect(|_| opened += 1));
            assert_eq!(slot.output, device);
            news.is_some()
        });
        assert_eq!((told, opened), ([true, false, false, false, false, false], 2));
    }

    #[test]
    fn the_buffer_holds_under_40_ms_at_any_rate() {
        for rate in [22_050, 44_100, 48_000, 96_000, 192_000] {
            let seconds = buffer_frames(rate) as f32 / rate as f32 + BLOCK_SECONDS;
            assert!((0.025..0.04).contains(&seconds), "{seconds} at {rate}");
        }
    }
}
