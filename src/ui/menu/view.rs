//! Draws the open menu, or on the title, the card that opens it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, FontId, RichText, Ui, vec2},
};

use super::{
    items::{Item, PageData},
    page::{Choice, Page},
    state::{Menu, OpenPage},
    words::words,
};
use crate::ui::{
    Screen,
    sounds::Sound,
    surface::{LessonShown, OVERLAY, PanelSet},
    theme,
};

const WIDTH: f32 = 370.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.after(PanelSet));
}

fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (screen, lesson): (Res<State<Screen>>, Res<LessonShown>),
    data: PageData,
    mut sounds: EventWriter<Sound>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let free = context.available_rect();
    let Some(&OpenPage { page, cursor, part }) = menu.pages.last() else {
        if *screen.get() == Screen::Title && !lesson.0 {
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
    let center = free.center() - vec2(OVERLAY.x / 2.0, 0.0);
    // A list that changes length hangs from the top, so that its steppers stay under the pointer.
    let (id, pivot, at) = match page {
        Page::Scores(..) | Page::Replays => {
            ("list".to_owned(), Align2::CENTER_TOP, center - vec2(0.0, 290.0))
        }
        _ => (format!("{page:?}"), Align2::CENTER_CENTER, center),
    };
    card(context, &id, pivot, at, |ui| {
        let words = words(page, &data);
        title(ui, &words.title);
        if !words.text.is_empty() {
            ui.label(RichText::new(words.text).color(theme::DIM));
        }
        words.table.iter().for_each(|(name, value)| table_row(ui, name, value));
        ui.add_space(6.0);
        for (index, mut item) in page.items(part, &data).into_iter().enumerate() {
            if menu.is_rebinding() && index == cursor {
                item.value = "press it now".to_owned();
            }
            let (pointed, choice) = entry(ui, &item, index == cursor);
            if !menu.is_rebinding() && (pointed || choice.is_some()) {
                menu.point_at(index, &mut sounds);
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
            theme::skip_sizing_frame(ui);
            frame.show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.vertical_centered(contents);
            });
        },
    );
}

fn title(ui: &mut Ui, text: &str) {
    let text = RichText::new(text).size(30.0).extra_letter_spacing(4.0).color(theme::CYAN);
    ui.add(egui::Label::new(text).truncate());
}

fn table_row(ui: &mut Ui, name: &str, value: &str) {
    let row = ui.allocate_space(vec2(WIDTH, 18.0)).1.shrink2(vec2(10.0, 0.0));
    let write = |at, anchor, text, room, color| {
        theme::text(ui.painter(), at, anchor, text, (FontId::proportional(15.0), room), color)
    };
    let value =
        write(row.right_center(), Align2::RIGHT_CENTER, value, row.width() * 0.7, theme::INK);
    write(
        row.left_center(),
        Align2::LEFT_CENTER,
        name,
        value.left() - row.left() - 6.0,
        theme::DIM,
    );
}

/// Returns whether the pointer has moved onto it, and what a click chose.
fn entry(ui: &mut Ui, item: &Item, current: bool) -> (bool, Option<Choice>) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 29.0), egui::Sense::click());
    let (painter, inside) = (ui.painter(), rect.shrink(10.0));
    painter.rect_filled(
        rect,
        3.0,
        if current { ui.visuals().selection.bg_fill } else { theme::RAISED },
    );
    let (mut choice, mut room) = (item.choice, inside.width());
    let font = FontId::monospace(13.0);
    if let Choice::Adjust(stepper, _) = choice {
        let text = format!("◀ {:^8} ▶", item.value);
        let drawn =
            painter.text(inside.right_center(), Align2::RIGHT_CENTER, text, font, theme::CYAN);
        // The left arrow steps down, and anywhere else steps up.
        let on_left_arrow = |at: egui::Pos2| (at.x - drawn.left()).abs() < 25.0;
        choice =
            Choice::Adjust(stepper, !response.interact_pointer_pos().is_some_and(on_left_arrow));
    } else if !item.value.is_empty() {
        let (at, look) = (inside.right_center(), (font, room * 0.65));
        room -= theme::text(painter, at, Align2::RIGHT_CENTER, &item.value, look, theme::DIM)
            .width()
            + 6.0;
    }
    let align = if item.value.is_empty() { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
    let look = (FontId::proportional(17.0), room);
    theme::text(painter, align.pos_in_rect(&inside), align, &item.label, look, theme::INK);
    // A resting pointer must not take the cursor back from the keys.
    let pointed = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    (pointed, response.clicked().then_some(choice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_shows_in_its_first_frame() {
        let output = egui::Context::default().run(default(), |context| {
            card(context, "new", Align2::CENTER_CENTER, egui::pos2(300.0, 300.0), |ui| {
                title(ui, "Paused")
            });
        });
        assert!(output.shapes.iter().any(|it| matches!(it.shape, egui::Shape::Text(_))));
    }
}
