//! Large type over the storm, to be read from the back of a room.

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, RichText, TextStyle, Ui};

use crate::ui::{input::keyboard::KeyboardOwner, theme};

fn enlarge(ui: &mut Ui) {
    ui.style_mut().text_styles.extend([
        (TextStyle::Small, FontId::proportional(18.0)),
        (TextStyle::Body, FontId::proportional(22.0)),
        (TextStyle::Button, FontId::proportional(22.0)),
        (TextStyle::Monospace, FontId::monospace(18.0)),
    ]);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) = (egui::vec2(10.0, 8.0), egui::vec2(12.0, 4.0));
    spacing.interact_size.y = 30.0;
}

/// Shows a slide that fills all of the window but the panel.
pub(super) fn whole(context: &egui::Context, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(18);
    egui::CentralPanel::default().frame(frame).show(context, |ui| {
        enlarge(ui);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
    });
}

/// Shows a caption along the bottom, which leaves the storm and the overlay in view. Its height is
/// fixed, so that its buttons stay where they are.
pub(super) fn caption(context: &egui::Context, height: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(14);
    egui::TopBottomPanel::bottom("caption").exact_height(height).frame(frame).show(context, |ui| {
        enlarge(ui);
        contents(ui);
    });
}

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(30.0).color(theme::CYAN)).truncate());
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Back,
    Next,
}

/// The turn of a page that a key has asked for in this frame. These are the keys that a clicker sends.
#[derive(Resource, Default)]
pub(crate) struct KeyTurn(pub(super) Option<Turn>);

pub(super) fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    owner: Res<KeyboardOwner>,
    mut turn: ResMut<KeyTurn>,
) {
    use KeyCode::*;
    let turns = [
        (Turn::Next, [PageDown, ArrowRight, ArrowDown]),
        (Turn::Back, [PageUp, ArrowLeft, ArrowUp]),
    ];
    let pressed = turns.into_iter().find(|it| keys.any_just_pressed(it.1));
    turn.0 = pressed.filter(|_| *owner == KeyboardOwner::Play).map(|it| it.0);
}

/// A title, with two buttons that never move.
pub(super) fn pager(
    ui: &mut Ui,
    key: &mut KeyTurn,
    text: &str,
    has_back: bool,
    next: Option<&str>,
) -> Option<Turn> {
    let buttons =
        [(Turn::Next, next.unwrap_or("Next"), next.is_some()), (Turn::Back, "Back", has_back)];
    let (pressed, mut turn) = (key.0.take(), None);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (way, label, is_enabled) in buttons {
                let button = egui::Button::new(label).min_size(egui::vec2(96.0, 0.0));
                if ui.add_enabled(is_enabled, button).clicked()
                    || is_enabled && pressed == Some(way)
                {
                    turn = Some(way);
                }
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| title(ui, text));
        });
    });
    turn
}
