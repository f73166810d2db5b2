//! Notices about files, along the head of the window.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    Screen,
    keyboard::KeyboardOwner,
    surface::{OVERLAY, PanelSet},
    theme,
};
use crate::storage::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notices.after(PanelSet));
}

/// Not during play, where they would hide bullets. A click puts them away, and so does a new run.
fn show_notices(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    (screen, owner): (Res<State<Screen>>, Res<KeyboardOwner>),
    mut shown: Local<usize>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if *screen.get() == Screen::Playing && *owner == KeyboardOwner::Play {
        notices.dismissed = notices.dismissed.max(*shown);
    } else if notices.dismissed < notices.all.len() {
        *shown = notices.all.len();
        let unread = notices.all[notices.dismissed..].join("\n");
        let free = context.available_rect().shrink(8.0);
        egui::Area::new("notices".into()).order(egui::Order::Foreground).fixed_pos(free.min).show(
            context,
            |ui| {
                ui.set_max_width((free.width() - OVERLAY.x).max(100.0));
                let text = egui::RichText::new(unread).color(theme::AMBER);
                if ui.add(egui::Button::new(text).wrap().fill(theme::PANEL)).clicked() {
                    notices.dismissed = *shown;
                }
            },
        );
    }
}
