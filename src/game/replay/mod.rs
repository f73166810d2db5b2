//! Replays: all that is needed to play a run again, and to prove that it went the same way.

mod playback;
mod recorder;
mod recording;

pub(crate) use self::{
    playback::{Desync, Playback},
    recorder::{Recorder, recorded_ticks},
    recording::{Recording, Replay},
};
pub(super) use self::{
    playback::{check_tick, feed_input},
    recorder::record_tick,
};
