//! Keys and pads: who has them, what they are called, and how they steer the ship.

mod assists;
pub(super) mod key_names;
pub(super) mod keyboard;
pub(super) mod replay_keys;
mod steering;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((keyboard::plugin, key_names::plugin, steering::plugin, assists::plugin));
}
