//! Showing a run: its actors, its effects and its HUD.

mod actors;
mod backdrop;
mod banners;
mod effects;
mod hud;
mod silhouettes;
mod transport;

use bevy::prelude::*;

pub(super) use self::{backdrop::Shake, effects::Spark, transport::Transport};
use crate::{bullets::Tint, game::Run};

/// The colour of each stage's enemies and of the edge of its field.
fn stage_tint(run: &Run) -> Tint {
    [Tint::Cyan, Tint::Green, Tint::Violet, Tint::Orange, Tint::Red][run.stage % 5]
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        actors::plugin,
        backdrop::plugin,
        effects::plugin,
        hud::plugin,
        banners::plugin,
        transport::plugin,
    ));
}

/// Drops what is left of the last run's effects.
pub(super) fn clear(world: &mut World) {
    effects::clear(world);
    transport::clear(world);
    world.insert_resource(banners::Banner::default());
}
