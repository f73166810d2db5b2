//! Draws the open menu, or on the title, the card that opens it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, vec2},
};

use super::{Choice, Menu, Page};
use crate::{
    game::{Content, Run},
    ui::{Screen, camera::FieldOnScreen, panel::PanelSet, theme},
};

const WIDTH: f32 = 350.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.after(PanelSet));
}

fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (screen, field): (Res<Screen>, Res<FieldOnScreen>),
    (content, run): (Res<Content>, Option<Res<Run>>),
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let free = context.available_rect();
    let Some(page) = menu.page else {
        if *screen == Screen::Title {
            card(
                context,
                "title",
                Align2::CENTER_BOTTOM,
                free.center_bottom() - vec2(0.0, 44.0),
                |ui| {
                    title(ui, "CACHESTORM");
                    if entry(ui, "Press Enter to play", true).clicked() {
                        menu.choice = Some(Choice::Open(Page::Main));
                    }
                },
            );
        }
        return;
    };
    let center = if run.is_some() { field.0.center() } else { free.center() };
    card(context, &format!("{page:?}"), Align2::CENTER_CENTER, center, |ui| {
        let (heading, text) = page.heading(&content, run.as_deref());
        title(ui, &heading);
        if !text.is_empty() {
            ui.label(RichText::new(text).color(theme::DIM));
        }
        ui.add_space(4.0);
        let items = page.items(&content, menu.difficulty, run.as_deref());
        for (index, (label, choice)) in items.into_iter().enumerate() {
            let response = entry(ui, &label, index == menu.cursor);
            // A resting pointer must not take the cursor back from the keys.
            if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                menu.cursor = index;
            }
            if response.clicked() {
                menu.choice = Some(choice);
            }
        }
    });
}

fn card(
    context: &egui::Context,
    id: &str,
    pivot: Align2,
    at: egui::Pos2,
    contents: impl FnOnce(&mut egui::Ui),
) {
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, theme::RAISED))
        .corner_radius(8)
        .inner_margin(14);
    egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(at).fade_in(false).show(
        context,
        |ui| {
            frame.show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.vertical_centered_justified(contents);
            });
        },
    );
}

fn title(ui: &mut egui::Ui, text: &str) {
    let spacing = if text.len() <= 12 { 5.0 } else { 0.0 };
    ui.label(RichText::new(text).size(30.0).extra_letter_spacing(spacing).color(theme::CYAN));
}

fn entry(ui: &mut egui::Ui, label: &str, current: bool) -> egui::Response {
    ui.add(
        egui::Button::new(RichText::new(label).size(17.0))
            .selected(current)
            .min_size(vec2(0.0, 30.0)),
    )
}
