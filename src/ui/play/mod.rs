//! The game's screens: starting and leaving a run, and showing its field and its HUD.

pub(super) mod field;
pub(super) mod hud;
pub(super) mod runs;
pub(super) mod text_warnings;
mod time_jumps;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        runs::plugin,
        time_jumps::plugin,
        text_warnings::plugin,
        field::plugin,
        hud::plugin,
    ));
}
