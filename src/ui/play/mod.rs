//! Showing a run: its actors, its effects and its HUD.

mod actors;
mod banners;
mod effects;
mod hud;
mod silhouettes;

use bevy::prelude::*;

pub(super) use self::effects::Spark;
use crate::{bullets::Hue, game::Run};

/// The colour of each stage's enemies and of the edge of its field.
fn stage_hue(run: &Run) -> Hue {
    [Hue::Cyan, Hue::Green, Hue::Violet, Hue::Orange, Hue::Red][run.stage % 5]
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((actors::plugin, effects::plugin, hud::plugin, banners::plugin));
}

/// Drops what is left of the last run's effects.
pub(super) fn clear(world: &mut World) {
    effects::clear(world);
    world.insert_resource(banners::Banner::default());
}
