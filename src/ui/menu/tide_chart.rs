//! The sizes of both swarms over a run, on its results.

use bevy_egui::egui::{self, Align2, Ui, pos2, vec2};

use crate::{game::Tide, ui::theme, units::short_count};

pub(super) fn show(ui: &mut Ui, tide: &Tide) {
    let area = ui.allocate_space(vec2(ui.available_width(), 76.0)).1.shrink2(vec2(14.0, 3.0));
    let most = tide.seconds.iter().flatten().copied().max().unwrap_or(0).max(1);
    let (width, mut bars) = (area.width() / tide.seconds.len() as f32, egui::Mesh::default());
    for (side, color) in [theme::RED.gamma_multiply(0.7), theme::CYAN].into_iter().enumerate() {
        for (second, sizes) in tide.seconds.iter().enumerate() {
            let foot = pos2(area.left() + width * second as f32, area.bottom());
            let size = vec2(width, -area.height() * sizes[side] as f32 / most as f32);
            bars.add_colored_rect(egui::Rect::from_two_pos(foot, foot + size), color);
        }
    }
    ui.painter().rect_filled(area, 0.0, theme::WELL);
    ui.painter().add(bars);
    let label = format!("Up to {} hostile", short_count(tide.peak_hostile as usize));
    theme::outlined(
        ui.painter(),
        area.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        &label,
        13.0,
        area.width(),
        theme::INK,
    );
}
