//! Large type over the storm, to be read from the back of a room.

use bevy_egui::egui::{self, FontId, RichText, TextStyle, Ui};

use crate::ui::theme;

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

/// Shows a caption along the bottom, which leaves the storm and the overlay in view.
pub(super) fn caption(context: &egui::Context, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(14);
    egui::TopBottomPanel::bottom("caption").frame(frame).show(context, |ui| {
        enlarge(ui);
        contents(ui);
    });
}

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(30.0).color(theme::CYAN));
}
