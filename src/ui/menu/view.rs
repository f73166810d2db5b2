//! Draws the open menu, and the title screen's logo and prompt.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui, vec2},
};

use super::{
    item::Item,
    logo,
    page::{Choice, Page},
    page_data::PageData,
    page_text::page_text,
    ship_chooser,
    state::{Menu, OpenPage},
    tide_chart,
};
use crate::ui::{
    Screen,
    notices::NoticeSet,
    sounds::Sound,
    theme,
    window::metrics::{LessonShown, OVERLAY},
};

const WIDTH: f32 = 430.0;
const ROW: f32 = 29.0;
/// How long a page takes to slide in, and the cursor to light a row.
const MOTION_SECONDS: f32 = 0.14;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (show_title, show_page).chain().after(NoticeSet));
}

fn show_title(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    screen: Res<State<Screen>>,
    lesson: Res<LessonShown>,
    time: Res<Time<Real>>,
    mut shown_for: Local<f32>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let is_shown = *screen.get() == Screen::Title && !lesson.0 && !menu.is_open();
    *shown_for = if is_shown { *shown_for + time.delta_secs().min(0.1) } else { 0.0 };
    if !is_shown {
        return;
    }
    let free = context.available_rect();
    card(context, "title", Align2::CENTER_BOTTOM, free.center_bottom() - vec2(0.0, 44.0), |ui| {
        let area = ui.allocate_space(vec2(WIDTH, 60.0)).1;
        logo::paint(
            &egui::Painter::new(context.clone(), ui.layer_id(), free),
            area,
            free.center(),
            *shown_for,
        );
        let label = "Press Enter or Start to play".to_owned();
        let play = Item { label, value: String::new(), choice: Choice::Open(Page::Main) };
        menu.choice = entry(ui, &play, true).1.or(menu.choice);
    });
}

fn show_page(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    data: PageData,
    mut sounds: EventWriter<Sound>,
    mut opened: Local<Option<(String, f64)>>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let Some(&OpenPage { page, cursor, part }) = menu.pages.last() else { return *opened = None };
    let (screen, center) =
        (context.screen_rect(), context.available_rect().center() - vec2(OVERLAY.x / 2.0, 0.0));
    let (id, pivot, at) = match page {
        // A list that changes length hangs from the top, so that its steppers stay under the pointer.
        Page::Scores(..) | Page::Replays => {
            ("list".to_owned(), Align2::CENTER_TOP, egui::pos2(center.x, screen.center().y - 290.0))
        }
        Page::Experiment(_) => {
            ("experiment".to_owned(), Align2::RIGHT_TOP, screen.right_top() + vec2(-8.0, 8.0))
        }
        _ => (format!("{page:?}"), Align2::CENTER_CENTER, center),
    };
    let now = context.input(|input| input.time);
    opened.take_if(|(shown, _)| *shown != id);
    let age = (now - opened.get_or_insert((id.clone(), now)).1) as f32;
    let slide = vec2(28.0 * (1.0 - age / MOTION_SECONDS).max(0.0).powi(2), 0.0);
    card(context, &id, pivot, at + slide, |ui| {
        if matches!(page, Page::Experiment(_)) {
            ui.set_width(120.0);
        } else {
            menu.choice = heading(ui, page, part, &data).or(menu.choice);
        }
        for (index, mut item) in page.items(part, &data).into_iter().enumerate() {
            if menu.is_rebinding() && index == cursor {
                item.value = "press it now".to_owned();
            }
            let (pointed, choice) = entry(ui, &item, index == cursor);
            if let (Page::Upgrade, Some(offer)) =
                (page, data.upgrades.as_ref().and_then(|it| it.offer))
            {
                paragraph(ui, offer[index].description());
            }
            if !menu.is_rebinding() && (pointed || choice.is_some()) {
                menu.point_at(index, &mut sounds);
                menu.choice = choice.or(menu.choice);
            }
        }
    });
}

/// Draws all that is above a page's items. Returns the choice that a click on a ship made.
fn heading(ui: &mut Ui, page: Page, part: usize, data: &PageData) -> Option<Choice> {
    let (page_text, row) = (page_text(page, part, data), ui.allocate_space(vec2(WIDTH, 46.0)).1);
    if page == Page::Main {
        logo::paint(
            ui.painter(),
            row.shrink2(vec2(50.0, 0.0)),
            row.center(),
            9.0 + ui.input(|input| input.time) as f32,
        );
    } else {
        theme::text(
            ui.painter(),
            row.center(),
            Align2::CENTER_CENTER,
            &page_text.title.to_uppercase(),
            theme::bold(28.0),
            WIDTH,
            theme::CYAN,
        );
    }
    ui.painter().hline(row.x_range(), row.bottom(), (1.0, theme::CYAN.gamma_multiply(0.4)));
    ui.add_space(6.0);
    let choice =
        matches!(page, Page::Difficulty(_)).then(|| ship_chooser::show(ui, data.settings.ship));
    if !page_text.text.is_empty() {
        paragraph(ui, &page_text.text);
    }
    page_text.table.iter().for_each(|(name, value)| table_row(ui, name, value));
    if let (Page::Over | Page::Watched, Some(tide)) = (page, &data.tide) {
        tide_chart::show(ui, tide);
    }
    ui.add_space(6.0);
    choice.flatten()
}

fn paragraph(ui: &mut Ui, text: &str) {
    let text = RichText::new(text).font(theme::regular(14.0)).color(theme::DIM);
    egui::Frame::new().inner_margin(egui::Margin::symmetric(14, 0)).show(ui, |ui| ui.label(text));
    ui.add_space(4.0);
}

fn card(
    context: &egui::Context,
    id: &str,
    pivot: Align2,
    at: egui::Pos2,
    contents: impl FnOnce(&mut Ui),
) {
    egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(at).fade_in(false).show(
        context,
        |ui| {
            theme::skip_sizing_frame(ui);
            let behind = ui.painter().add(egui::Shape::Noop);
            let frame = egui::Frame::new().inner_margin(14).show(ui, |ui| {
                ui.set_max_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.vertical(contents);
            });
            ui.painter().set(behind, theme::card(frame.response.rect, theme::CYAN));
        },
    );
}

fn table_row(ui: &mut Ui, name: &str, value: &str) {
    let row = ui.allocate_space(vec2(WIDTH, 19.0)).1.shrink2(vec2(14.0, 0.0));
    let write = |at, anchor, text, room, color| {
        theme::text(ui.painter(), at, anchor, text, theme::regular(15.0), room, color)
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

/// Draws one item. Returns whether the pointer has moved onto it, and what a click chose.
fn entry(ui: &mut Ui, item: &Item, current: bool) -> (bool, Option<Choice>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW), egui::Sense::click());
    let lit = ui.ctx().animate_bool_with_time(response.id, current, MOTION_SECONDS);
    let (painter, inside) = (ui.painter(), rect.shrink2(vec2(14.0, 0.0)));
    if lit > 0.0 {
        painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * lit), 0.0, theme::LIT);
        painter.rect_filled(rect.with_max_x(rect.left() + 4.0 * lit), 0.0, theme::GOLD);
    }
    let (mut choice, mut room) = (item.choice, inside.width());
    if let Choice::Adjust(stepper, _) = choice {
        let middle = inside.right_center() - vec2(62.0, 0.0);
        for (text, offset) in [("◀", -56.0), (&item.value, 0.0), ("▶", 56.0)] {
            painter.text(
                middle + vec2(offset, 0.0),
                Align2::CENTER_CENTER,
                text,
                theme::regular(15.0),
                theme::CYAN,
            );
        }
        // The left arrow steps down, and anywhere else steps up.
        let on_left_arrow = |at: egui::Pos2| (at.x - middle.x + 56.0).abs() < 25.0;
        choice =
            Choice::Adjust(stepper, !response.interact_pointer_pos().is_some_and(on_left_arrow));
    } else if !item.value.is_empty() {
        let (at, font) = (inside.right_center(), theme::regular(13.0));
        room -= theme::text(
            painter,
            at,
            Align2::RIGHT_CENTER,
            &item.value,
            font,
            room * 0.68,
            theme::DIM,
        )
        .width()
            + 6.0;
    }
    let font = if current { theme::bold(17.0) } else { theme::regular(17.0) };
    theme::text(
        painter,
        inside.left_center() + vec2(4.0 * lit, 0.0),
        Align2::LEFT_CENTER,
        &item.label,
        font,
        room,
        theme::INK,
    );
    // A resting pointer must not take the cursor back from the keys.
    let pointed = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    (pointed, response.clicked().then_some(choice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_shows_in_its_first_frame() {
        let output = theme::context().run(default(), |context| {
            card(context, "new", Align2::CENTER_CENTER, egui::pos2(300.0, 300.0), |ui| {
                table_row(ui, "Score", "1")
            });
        });
        assert!(output.shapes.iter().any(|it| matches!(it.shape, egui::Shape::Text(_))));
    }
}
