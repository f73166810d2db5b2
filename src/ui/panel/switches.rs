//! The two switches that are always in view.

use bevy_egui::egui::{RichText, Ui};

use super::{Controls, widgets};
use crate::{
    bullets::Mode,
    lab::{Layout, Scene},
    ui::{meter::Variant, theme},
};

pub(super) fn mode(ui: &mut Ui, controls: &mut Controls) {
    let modes =
        [(Mode::Buffered, "Buffered", theme::CYAN), (Mode::Immediate, "Immediate", theme::AMBER)];
    widgets::segments(ui, &mut controls.switches.strategy.mode, 50.0, &modes);
    let variant = controls.meter.variant;
    let capped = controls.meter.costs.get(&variant).is_some_and(|cost| cost.capped);
    ui.label(match variant.mode {
        _ if !variant.layout.has_modes() => {
            theme::note("An ECS always buffers and swaps, whatever is chosen here.")
        }
        _ if capped => RichText::new("Over the shift budget: the other despawns are buffered.")
            .small()
            .color(theme::AMBER),
        Mode::Buffered => theme::note("[B]  Despawns wait in a buffer, and go in one pass."),
        Mode::Immediate => theme::note("[B]  Each despawn changes the table at once."),
    });
    if controls.meter.totals.refused > 0 {
        let text = format!("At capacity: {} spawns refused.", controls.meter.totals.refused);
        ui.colored_label(theme::RED, text);
    }
}

pub(super) fn layout(ui: &mut Ui, controls: &mut Controls) {
    let experiment = &mut controls.switches.experiment;
    let layouts =
        [(Layout::Columns, "Columns", theme::GREEN), (Layout::Boxed, "Heap objects", theme::RED)];
    let colony = experiment.scene == Scene::Colony;
    ui.add_enabled_ui(!colony, |ui| widgets::segments(ui, &mut experiment.layout, 26.0, &layouts));

    let current = controls.meter.variant;
    let rival = if current.layout == Layout::Columns { Layout::Boxed } else { current.layout };
    let cost = |layout: Layout| controls.meter.costs.get(&Variant { layout, ..current });
    let name = if rival == Layout::Boxed { "heap objects" } else { rival.name() };
    ui.label(match widgets::ratio_text(cost(rival), cost(Layout::Columns)) {
        _ if colony => theme::note("The colony runs on columns only."),
        Some(ratio) => {
            RichText::new(format!("[H]  A tick of {name} costs {ratio} a tick of columns.")).small()
        }
        None if current.layout == Layout::Columns => {
            theme::note("[H]  The same bullets, stored another way. Try both.")
        }
        None => theme::note(format!(
            "[H]  Run columns {} and {} to compare.",
            current.mode, current.removal
        )),
    });
}
