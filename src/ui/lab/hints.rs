//! The hints along the foot of the storm.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::{
    storage::{Control, Settings},
    ui::{
        Screen, input::key_names::KeyNames, notices::NoticeSet, theme, window::metrics::LessonShown,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_hints.after(NoticeSet).run_if(|it: Res<LessonShown>| !it.0),
    );
}

fn show_hints(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    names: Res<KeyNames>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let first = |control| names.first(&settings, control).unwrap_or_default();
    let moves = [Control::Up, Control::Left, Control::Down, Control::Right].map(first).join(" ");
    let fly = moves.replace("Up Left Down Right", "Arrows");
    // A key that has been bound to a control does nothing else, so its hint is left out.
    let hotkey = |key, hint: &str| names.hotkey(&settings, key).map(|_| hint.to_owned());
    let hints = match screen.get() {
        Screen::Title | Screen::Lab => vec![
            Some(format!("{} slows", first(Control::Focus))),
            Some("Wheel zooms".to_owned()),
            hotkey(KeyCode::KeyV, "V whole world"),
            hotkey(KeyCode::F1, "F1 panel"),
            Some("Esc menu".to_owned()),
        ],
        Screen::Viewer => vec![
            hotkey(KeyCode::KeyP, "P pauses"),
            hotkey(KeyCode::KeyN, "N steps"),
            hotkey(KeyCode::KeyR, "R restarts"),
            Some("Drop a file to open it".to_owned()),
        ],
        Screen::Playing => return,
    };
    let hints = hints
        .into_iter()
        .flatten()
        .fold(format!("{fly} fly"), |all, hint| format!("{all}  ·  {hint}"));
    let painter = context.layer_painter(egui::LayerId::background());
    let text = painter.layout_no_wrap(hints, egui::FontId::proportional(13.0), theme::DIM);
    let foot = context.available_rect().center_bottom() - egui::vec2(0.0, 12.0);
    let rect = egui::Align2::CENTER_BOTTOM.anchor_size(foot, text.size());
    if context.available_rect().contains_rect(rect) {
        painter.rect_filled(rect.expand2(egui::vec2(10.0, 4.0)), 6.0, theme::PANEL);
        painter.galley(rect.min, text, theme::DIM);
    }
}
