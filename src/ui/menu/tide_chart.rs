//! The sizes of both swarms over a run, on its results.

use bevy_egui::egui::{self, Align2, Ui, pos2, vec2};

use crate::{game::Tide, ui::theme, units::short_count};

/// Each swarm has its own scale, because the allies are far fewer.
pub(super) fn show(ui: &mut Ui, tide: &Tide) {
    let sides = [("hostile", theme::RED, 52.0), ("allies", theme::CYAN, 34.0)];
    for (side, (name, color, height)) in sides.into_iter().enumerate() {
        let area = ui.allocate_space(vec2(ui.available_width(), height)).1.shrink2(vec2(14.0, 0.0));
        let most = tide.peaks[side];
        let (width, mut bars) = (area.width() / tide.seconds.len() as f32, egui::Mesh::default());
        for (second, sizes) in tide.seconds.iter().enumerate() {
            let foot = pos2(area.left() + width * second as f32, area.bottom());
            let size = vec2(width, -height * sizes[side] as f32 / most.max(1) as f32);
            let bar = egui::Rect::from_two_pos(foot, foot + size);
            bars.add_colored_rect(bar, color.gamma_multiply(0.7));
        }
        ui.painter().rect_filled(area, 0.0, theme::WELL);
        ui.painter().add(bars);
        let (at, label) = (
            area.left_top() + vec2(4.0, 2.0),
            format!("Up to {} {name}", short_count(most as usize)),
        );
        theme::outlined(ui.painter(), at, Align2::LEFT_TOP, &label, 13.0, area.width(), theme::INK);
    }
}
