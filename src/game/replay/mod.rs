//! Replays: recording a run, playing it again, and going back to an earlier moment of it.

pub(super) mod checkpoint;
pub(super) mod playback;
pub(super) mod recorder;
pub(super) mod recording;

use bevy::prelude::*;

use self::playback::Playback;
use super::steps::{CountSet, Step};
use crate::bullets::{AfterTick, Tick};

pub(super) fn plugin(app: &mut App) {
    let record = (recorder::record_tick, playback::check_tick, checkpoint::take_checkpoint);
    app.add_systems(
        Tick,
        playback::feed_input.run_if(resource_exists::<Playback>).in_set(Step::Input),
    )
    .add_systems(AfterTick, record.chain().after(CountSet));
}
