//! The hints along the foot of the storm.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{Screen, surface::PanelSet, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_hints.after(PanelSet));
}

fn show_hints(mut contexts: EguiContexts, screen: Res<State<Screen>>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let hints = match screen.get() {
        Screen::Title | Screen::Lab => {
            "Arrows fly  ·  Shift slows  ·  Wheel zooms  ·  V whole world  ·  F1 panel  ·  Esc menu"
        }
        Screen::Viewer => {
            "Arrows fly  ·  P pauses  ·  N steps  ·  R restarts  ·  Drop a file to open it"
        }
        Screen::Playing => return,
    };
    let painter = context.layer_painter(egui::LayerId::background());
    let text =
        painter.layout_no_wrap(hints.to_owned(), egui::FontId::proportional(13.0), theme::DIM);
    let foot = context.available_rect().center_bottom() - egui::vec2(0.0, 12.0);
    let rect = egui::Align2::CENTER_BOTTOM.anchor_size(foot, text.size());
    if context.available_rect().contains_rect(rect) {
        painter.rect_filled(rect.expand2(egui::vec2(10.0, 4.0)), 6.0, theme::PANEL);
        painter.galley(rect.min, text, theme::DIM);
    }
}
