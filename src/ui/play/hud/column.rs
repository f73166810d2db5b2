//! The column of figures beside the field.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Rangef, vec2};

use crate::ui::theme;

/// Lays rows out from the top down.
pub(super) struct Column {
    pub painter: Painter,
    pub span: Rangef,
    pub top: f32,
}

impl Column {
    pub fn next(&mut self, height: f32) -> egui::Rect {
        self.top += height;
        egui::Rect::from_x_y_ranges(self.span, self.top - height..=self.top)
    }

    fn name(&self, row: egui::Rect, name: &str, room: f32) {
        theme::text(
            &self.painter,
            row.left_center(),
            Align2::LEFT_CENTER,
            name,
            theme::regular(14.0),
            room,
            theme::DIM,
        );
    }

    pub fn figure(&mut self, name: &str, value: &str, font: FontId, color: Color32) {
        let row = self.next(font.size + 5.0);
        let value = theme::text(
            &self.painter,
            row.right_center(),
            Align2::RIGHT_CENTER,
            value,
            font,
            row.width(),
            color,
        );
        self.name(row, name, value.left() - row.left() - 6.0);
    }

    /// Where each of `count` icons goes.
    pub fn icons(&mut self, name: &str, count: u32) -> Vec<egui::Pos2> {
        let row = self.next(34.0);
        let pitch = ((row.width() - 50.0) / count as f32).min(31.0);
        self.name(row, name, 50.0);
        (0..count).map(|nth| row.right_center() - vec2(pitch * (nth as f32 + 0.5), 0.0)).collect()
    }

    pub fn bar(&mut self, name: &str, height: f32, share: f32, color: Color32) {
        let row = self.next(height);
        let track = egui::Rect::from_center_size(row.center(), vec2(row.width(), height * 0.4))
            .with_min_x(row.left() + 52.0);
        self.name(row, name, 50.0);
        self.painter.rect_filled(track, 0.0, theme::RAISED);
        self.painter.rect_filled(
            track.with_max_x(track.left() + track.width() * share),
            0.0,
            color,
        );
    }
}
