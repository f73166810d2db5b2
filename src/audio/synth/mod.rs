//! The synthesiser: every effect and every note, computed as it plays. It knows nothing of Bevy.
//!
//! ```text
//! tracks -> notation -> sequencer -> voices -> echo -> jukebox --+
//!                                                                +--> mixer -> limiter
//!                          effect -> voices ---------------------+
//! ```
//!
//! All state advances one frame at a time, so the output is the same however it is cut into
//! blocks. Only [`Mixer::new`] allocates.

mod echo;
mod effect;
mod fader;
mod instruments;
mod jukebox;
mod limiter;
mod mixer;
mod notation;
mod oscillator;
mod sequencer;
mod song;
#[cfg(test)]
mod tests;
mod tracks;
mod voice;

pub(crate) use effect::Effect;
pub(crate) use mixer::Mixer;
pub(crate) use tracks::Track;

/// Frames per second.
pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// One sample for the left speaker and one for the right.
type Frame = [f32; 2];

const SILENCE: Frame = [0.0; 2];

/// The length of one frame, in seconds.
const FRAME_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;

/// The number of whole frames in a span of time.
const fn frames(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}
