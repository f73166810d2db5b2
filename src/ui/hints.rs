//! The hints along the foot of the storm, and notices about files along its head.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{Screen, menu::Menu, overlay, panel::PanelSet, theme};
use crate::storage::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (show_hints, show_notices).after(PanelSet));
}

fn show_hints(mut contexts: EguiContexts, screen: Res<Screen>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let hints = match *screen {
        Screen::Title | Screen::Lab => {
            "Arrows fly  ·  Shift slows  ·  Wheel zooms  ·  V whole world  ·  F1 panel  ·  Esc menu"
        }
        Screen::Range => {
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

/// Not during play, where they would hide bullets. A click puts them away, and so does a new run.
fn show_notices(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    (screen, menu): (Res<Screen>, Res<Menu>),
    mut shown: Local<usize>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if *screen == Screen::Playing && !menu.is_open() {
        notices.dismissed = notices.dismissed.max(*shown);
    } else if notices.dismissed < notices.all.len() {
        *shown = notices.all.len();
        let unread = notices.all[notices.dismissed..].join("\n");
        let free = context.available_rect().shrink(8.0);
        egui::Area::new("notices".into()).order(egui::Order::Foreground).fixed_pos(free.min).show(
            context,
            |ui| {
                ui.set_max_width((free.width() - overlay::SIZE.x).max(100.0));
                let text = egui::RichText::new(unread).color(theme::AMBER);
                if ui.add(egui::Button::new(text).wrap().fill(theme::PANEL)).clicked() {
                    notices.dismissed = *shown;
                }
            },
        );
    }
}
