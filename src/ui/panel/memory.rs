//! The memory tab: where in memory the running tick goes.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::egui::{self, Color32, Ui};

use super::{Controls, controls::MemoryTab, widgets};
use crate::{
    lab::memory::{LINE_BYTES, MemoryView},
    ui::theme,
    units::grouped,
};

/// By which of a bullet's accesses a point is.
const COLORS: [Color32; 5] = [theme::CYAN, theme::RED, theme::GREEN, theme::AMBER, theme::VIOLET];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MemoryTab>()
        .add_systems(Last, capture.run_if(on_real_timer(Duration::from_millis(500))));
}

fn capture(world: &mut World) {
    let watched = std::mem::take(&mut world.resource_mut::<MemoryTab>().watched);
    world.resource_mut::<MemoryTab>().view = watched.then(|| MemoryView::capture(world)).flatten();
}

pub(super) fn show(ui: &mut Ui, controls: &mut Controls) {
    scatter(ui, controls, 220.0);
    let Some(view) = &controls.memory.view else { return };
    let (lines, bullets) = (view.lines_touched, view.counted_bullets);
    ui.label(format!(
        "The first {} bullets touch {} cache lines, {:.2} each. Moving uses {:.0}% of their bytes. Cleanup is not counted.",
        grouped(bullets as u64), grouped(lines as u64), lines as f32 / bullets as f32, view.used_share() * 100.0,
    ));
    widgets::heading(ui, "The first lines touched; lit bytes are used");
    let size = egui::vec2(ui.available_width(), view.first_lines.len() as f32 * 7.0);
    let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let step = area.width() / LINE_BYTES as f32;
    for (line, used) in view.first_lines.iter().enumerate() {
        for byte in 0..LINE_BYTES {
            let corner = area.min + egui::vec2(byte as f32 * step, line as f32 * 7.0);
            let color = if used >> byte & 1 == 1 { theme::GREEN } else { theme::RAISED };
            ui.painter().rect_filled(
                egui::Rect::from_min_size(corner, egui::vec2(step - 1.0, 5.0)),
                0.0,
                color,
            );
        }
    }
}

pub(super) fn scatter(ui: &mut Ui, controls: &mut Controls, height: f32) {
    controls.memory.watched = controls.jobs.progress().is_none();
    let view = controls.memory.view.as_ref();
    widgets::heading(
        ui,
        &format!("Addresses that moving visits: {}", view.map_or("tracing", |it| it.layout.name())),
    );
    let (frame, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
    ui.painter().rect_filled(frame, 3.0, theme::WELL);
    let mut dots = egui::Mesh::default();
    for &(point, nth) in view.iter().flat_map(|view| &view.points) {
        let center = frame.shrink(5.0).lerp_inside(egui::vec2(point.x, 1.0 - point.y));
        dots.add_colored_rect(
            egui::Rect::from_center_size(center, egui::vec2(2.0, 2.0)),
            COLORS[nth % COLORS.len()],
        );
    }
    ui.painter().add(dots);
    ui.label(theme::note("Rows run left to right, and addresses upwards, with the gaps between allocations closed. The processor can prefetch a line, but not confetti."));
}
