//! The synthesiser: every effect and every note, computed as it plays. It knows nothing of Bevy.
//!
//! ```text
//! *.song -> score -> song -> sequencer -> voices -> echo, reverb -> jukebox --+
//!                                                                             +-> mixer -> limiter
//! effects.sounds ------------> soundboard -> voices -> reverb ----------------+
//! ```
//!
//! The files are under `assets/music`, and `docs/music.md` describes them. All state advances in
//! blocks of one fixed size, so the output is the same however the device cuts it up. Only
//! loading and [`Mixer::new`] allocate.

mod echo;
mod effect;
mod fader;
mod files;
mod filter;
mod frame;
mod harmony;
mod jukebox;
mod limiter;
mod mixer;
mod music;
mod oscillator;
mod pattern;
mod reverb;
mod score;
mod sequencer;
mod song;
mod soundboard;
mod sounds;
#[cfg(test)]
mod tests;
mod text;
mod tone;
mod track;
mod voice;

pub(crate) use effect::Effect;
pub(crate) use files::MusicFiles;
pub(crate) use frame::SAMPLE_RATE;
pub(crate) use mixer::Mixer;
pub(crate) use music::Music;
pub(crate) use text::Error as MusicError;
pub(crate) use track::Track;

use frame::{BLOCK, BLOCK_SECONDS, Block, FRAME_SECONDS, Frame, SILENCE, Stereo, flush, frames};
