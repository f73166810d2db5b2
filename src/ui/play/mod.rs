//! Showing a run: its place, its actors, its effects and its HUD.

mod actors;
mod backdrop;
mod banners;
mod boss_bar;
mod buffer_bar;
mod canvas;
mod dialogue;
mod dust;
mod effects;
mod guides;
pub(super) mod hud;
mod markings;
mod motes;
mod overview;
mod perspective;
mod places;
mod popups;
mod shake;
mod transport;
mod whereabouts;

use bevy::prelude::*;

use self::whereabouts::Whereabouts;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        canvas::plugin,
        backdrop::plugin,
        overview::plugin,
        guides::plugin,
        actors::plugin,
    ))
    .add_plugins((motes::plugin, dust::plugin, effects::plugin, shake::plugin, popups::plugin))
    .add_plugins((hud::plugin, boss_bar::plugin, buffer_bar::plugin, banners::plugin))
    .add_plugins((dialogue::plugin, transport::plugin));
}
