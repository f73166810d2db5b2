//! The memory tab: the addresses that a tick visits, and their way through a small cache.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{cache, memory_view};
use crate::{
    lab::Layout,
    ui::{
        lab::{
            panel::widgets::{self, draw},
            switches::Switches,
        },
        theme,
    },
};

const LAYOUTS: [Layout; 6] = [
    Layout::Columns,
    Layout::PackedRows,
    Layout::Retain,
    Layout::Rows,
    Layout::Boxed,
    Layout::Entities,
];

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum View {
    #[default]
    Addresses,
    Cache,
}

pub(crate) fn show(world: &mut World, ui: &mut Ui) {
    let views =
        [(View::Addresses, "Addresses", theme::VIOLET), (View::Cache, "Cache", theme::VIOLET)];
    widgets::segments(ui, &mut *world.resource_mut::<View>(), 28.0, &views);
    widgets::heading(ui, "How the bullets are stored");
    let workload = &mut world.resource_mut::<Switches>().into_inner().workload;
    let scene = workload.scene;
    ui.horizontal_wrapped(|ui| {
        for layout in LAYOUTS.into_iter().filter(|&it| scene.runs_on(it)) {
            ui.radio_value(&mut workload.layout, layout, layout.name());
        }
    });
    if *world.resource::<View>() == View::Cache {
        draw(world, ui, cache::show_controls);
    }
}

pub(crate) fn show_slide(world: &mut World, ui: &mut Ui) {
    match *world.resource() {
        View::Addresses => draw(world, ui, memory_view::show_slide),
        View::Cache => draw(world, ui, cache::show_slide),
    }
}
