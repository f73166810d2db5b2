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
mod frame;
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
pub(crate) use frame::SAMPLE_RATE;
pub(crate) use mixer::Mixer;
pub(crate) use tracks::Track;

use frame::{FRAME_SECONDS, Frame, SILENCE, frames};
