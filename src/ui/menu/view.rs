//! Draws the open menu, or on the title, the card that opens it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, FontId, RichText, Ui, vec2},
};

use super::{
    Menu,
    pages::{Choice, Facts, Item, Page},
    words::words,
};
use crate::ui::{Screen, overlay, panel::PanelSet, theme};

const WIDTH: f32 = 350.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.after(PanelSet));
}

fn show(mut contexts: EguiContexts, mut menu: ResMut<Menu>, screen: Res<Screen>, facts: Facts) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let free = context.available_rect();
    let Some(&(page, cursor)) = menu.trail.last() else {
        if *screen == Screen::Title {
            card(
                context,
                "title",
                Align2::CENTER_BOTTOM,
                free.center_bottom() - vec2(0.0, 44.0),
                |ui| {
                    title(ui, "CACHESTORM");
                    let label = "Press Enter or Start to play".to_owned();
                    let play =
                        Item { label, value: String::new(), choice: Choice::Open(Page::Main) };
                    menu.choice = entry(ui, &play, true).1.or(menu.choice);
                },
            );
        }
        return;
    };
    let center = free.center() - vec2(overlay::SIZE.x / 2.0, 0.0);
    card(context, &format!("{page:?}"), Align2::CENTER_CENTER, center, |ui| {
        let words = words(page, &facts);
        title(ui, &words.title);
        if !words.text.is_empty() {
            ui.label(RichText::new(words.text).color(theme::DIM));
        }
        words.table.iter().for_each(|(name, value)| table_row(ui, name, value));
        ui.add_space(6.0);
        for (index, mut item) in page.items(&facts).into_iter().enumerate() {
            if menu.is_rebinding() && index == cursor {
                item.value = "press it now".to_owned();
            }
            let (pointed, choice) = entry(ui, &item, index == cursor);
            if !menu.is_rebinding() && (pointed || choice.is_some()) {
                menu.point_at(index);
                menu.choice = choice.or(menu.choice);
            }
        }
    });
}

fn card(
    context: &egui::Context,
    id: &str,
    pivot: Align2,
    at: egui::Pos2,
    contents: impl FnOnce(&mut Ui),
) {
    let edge = (1.0, theme::CYAN.gamma_multiply(0.4));
    let frame =
        egui::Frame::new().fill(theme::PANEL).stroke(edge).corner_radius(8).inner_margin(14);
    egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(at).fade_in(false).show(
        context,
        |ui| {
            frame.show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.vertical_centered(contents);
            });
        },
    );
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(30.0).extra_letter_spacing(4.0).color(theme::CYAN));
}

fn table_row(ui: &mut Ui, name: &str, value: &str) {
    let row = ui.allocate_space(vec2(WIDTH, 18.0)).1.shrink2(vec2(10.0, 0.0));
    let color = if value.is_empty() { theme::CYAN } else { theme::DIM };
    ui.painter().text(
        row.left_center(),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(15.0),
        color,
    );
    ui.painter().text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        value,
        FontId::proportional(15.0),
        theme::INK,
    );
}

/// Returns whether the pointer has moved onto it, and what a click chose.
fn entry(ui: &mut Ui, item: &Item, current: bool) -> (bool, Option<Choice>) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 29.0), egui::Sense::click());
    let (painter, font, inside) = (ui.painter(), FontId::proportional(17.0), rect.shrink(10.0));
    painter.rect_filled(
        rect,
        3.0,
        if current { ui.visuals().selection.bg_fill } else { theme::RAISED },
    );
    let mut choice = item.choice;
    if item.value.is_empty() {
        painter.text(rect.center(), Align2::CENTER_CENTER, &item.label, font, theme::INK);
    } else {
        painter.text(inside.left_center(), Align2::LEFT_CENTER, &item.label, font, theme::INK);
        let font = FontId::monospace(14.0);
        if let Choice::Adjust(dial, _) = choice {
            let middle = inside.right_center() - vec2(55.0, 0.0);
            painter.text(
                middle,
                Align2::CENTER_CENTER,
                format!("◀ {:^8} ▶", item.value),
                font,
                theme::CYAN,
            );
            // The left arrow steps down, and anywhere else steps up.
            let on_left_arrow = |at: egui::Pos2| (middle.x - 65.0..middle.x - 20.0).contains(&at.x);
            choice =
                Choice::Adjust(dial, !response.interact_pointer_pos().is_some_and(on_left_arrow));
        } else {
            painter.text(
                inside.right_center(),
                Align2::RIGHT_CENTER,
                &item.value,
                font,
                theme::DIM,
            );
        }
    }
    // A resting pointer must not take the cursor back from the keys.
    let pointed = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    (pointed, response.clicked().then_some(choice))
}
