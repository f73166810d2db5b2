//! The panel's tabs, a file each.

pub(super) mod cache;
pub(super) mod costs;
pub(super) mod experiments;
pub(super) mod inspect;
pub(super) mod live;
pub(super) mod measure;
pub(super) mod memory;
pub(super) mod scene;
mod tick_strip;
pub(super) mod tour;
pub(super) mod tour_steps;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<experiments::ExperimentsTab>()
        .init_resource::<measure::ThisMachine>()
        .init_resource::<tour::TourTab>()
        .add_plugins(memory::plugin);
}
