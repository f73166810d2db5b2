//! A ship as the menus and the HUD show it.

use bevy_egui::egui::{self, Color32};

use crate::ui::{
    play::field::outlines::{self, Outline},
    theme::WELL,
};

/// An outline from [`outlines`], lit as it is on the field.
pub(crate) fn paint(
    painter: &egui::Painter,
    outline: Outline,
    center: egui::Pos2,
    radius: f32,
    color: Color32,
) {
    for (edge, facing) in outlines::facets(outline) {
        let [from, to] = edge.map(|it| center + egui::vec2(it.x, -it.y) * radius);
        let mut mesh = egui::Mesh::default();
        [center, from, to]
            .into_iter()
            .for_each(|at| mesh.colored_vertex(at, WELL.lerp_to_gamma(color, 0.3 + 0.5 * facing)));
        mesh.add_triangle(0, 1, 2);
        painter.add(mesh);
        painter.line_segment([from, to], (1.0 + radius / 40.0, color));
    }
}
