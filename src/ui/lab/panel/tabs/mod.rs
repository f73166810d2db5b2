//! The panel's five tabs, and their parts.

mod benchmarks;
mod cache;
pub(super) mod costs;
mod experiment;
pub(super) mod experiments;
pub(super) mod inspect;
pub(super) mod live;
pub(super) mod memory;
mod memory_view;
mod puzzle;
mod scene;
mod tick_strip;
pub(super) mod tour;
pub(super) mod tour_steps;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<experiments::Topic>()
        .init_resource::<inspect::InspectTab>()
        .init_resource::<live::Section>()
        .init_resource::<memory::View>()
        .init_resource::<cache::CacheView>()
        .init_resource::<puzzle::Puzzles>()
        .init_resource::<benchmarks::ThisMachine>()
        .init_resource::<tour::TourTab>()
        .add_plugins(memory_view::plugin);
}
