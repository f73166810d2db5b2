//! Sound. Everything is synthesised as it plays, by one mixer that feeds one endless stream.

mod device;
mod stream;
mod synth;

use bevy::prelude::*;

pub(crate) use self::{
    stream::SharedMixer,
    synth::{Effect, Track},
};

/// Plays the `SharedMixer` on whichever device there is.
pub(crate) fn plugin(app: &mut App) {
    let mixer = app.world_mut().get_resource_or_init::<SharedMixer>().clone();
    std::thread::spawn(move || device::play(&mixer));
}
