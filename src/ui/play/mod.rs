//! Showing a run: its actors, its effects and its HUD.

mod actors;
mod backdrop;
mod banners;
mod buffer_bar;
mod dust;
mod effects;
mod hud;
mod overview;
mod ripple;
mod silhouettes;
mod tint;
mod transport;

use bevy::prelude::*;

use self::tint::stage_tint;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        actors::plugin,
        backdrop::plugin,
        buffer_bar::plugin,
        dust::plugin,
        effects::plugin,
        hud::plugin,
        overview::plugin,
        banners::plugin,
        transport::plugin,
    ));
}
