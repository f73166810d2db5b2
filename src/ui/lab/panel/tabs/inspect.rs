//! The inspect tab: steps through one tick of a dozen bullets, or through a deliberate bug.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui};

use crate::{
    bullets::Strategy,
    lab::inspector::{Bug, Inspector, RowView, Snapshot, demonstrate},
    ui::{
        lab::{panel::widgets, switches::Switches},
        theme,
    },
};

const CELL: egui::Vec2 = egui::vec2(23.5, 15.0);
const NAME_WIDTH: f32 = 46.0;
const CELLS_ACROSS: usize = 12;

#[derive(Default)]
pub(crate) struct InspectTab {
    inspector: Inspector,
    bug: Option<Bug>,
    phases: Vec<Snapshot>,
    /// The index of the phase that is shown. It starts at 1, as the phase before is shown too.
    shown: usize,
    /// The bug and the strategy that `phases` were run with.
    source: Option<(Option<Bug>, Strategy)>,
}

pub(crate) fn show(InMut(ui): InMut<Ui>, switches: Res<Switches>, mut tab: Local<InspectTab>) {
    tab.show(ui, switches.strategy);
}

impl InspectTab {
    fn show(&mut self, ui: &mut Ui, strategy: Strategy) {
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.bug, None, RichText::new("Real").small());
            for bug in Bug::ALL {
                ui.selectable_value(
                    &mut self.bug,
                    Some(bug),
                    RichText::new(bug.name()).small().color(theme::RED),
                );
            }
        });
        if self.source.replace((self.bug, strategy)) != Some((self.bug, strategy)) {
            self.inspector = Inspector::default();
            self.advance(strategy);
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(self.shown > 1, egui::Button::new("Back")).clicked() {
                self.shown -= 1;
            }
            let last = self.shown + 1 == self.phases.len();
            let next = if last && self.bug.is_none() { "Next tick" } else { "Step" };
            let button = egui::Button::new(next).min_size(egui::vec2(70.0, 0.0));
            match ui.add_enabled(!last || self.bug.is_none(), button).clicked() {
                true if last => self.advance(strategy),
                true => self.shown += 1,
                false => {}
            }
            match self.bug {
                Some(_) => ui.colored_label(theme::RED, "A deliberate bug, on a plain list"),
                None => ui.label(theme::note(format!(
                    "{}, {}  [B] [O]",
                    strategy.mode, strategy.removal
                ))),
            };
        });
        let (before, after) = (&self.phases[self.shown - 1], &self.phases[self.shown]);
        if self.bug.is_some() && self.shown == 1 {
            ui.label(theme::note(&before.explanation));
        }
        ui.label(format!("{}. {}", after.title, after.explanation));
        picture(ui, "Before", before, before);
        picture(ui, "After", after, before);
    }

    fn advance(&mut self, strategy: Strategy) {
        self.phases = self.bug.map_or_else(|| self.inspector.tick(strategy), demonstrate);
        self.shown = 1;
    }
}

/// Draws the table after one phase. Cells that differ from `before` are lit.
fn picture(ui: &mut Ui, title: &str, phase: &Snapshot, before: &Snapshot) {
    widgets::heading(ui, title);
    for (nth, rows) in phase.rows.chunks(CELLS_ACROSS).enumerate() {
        let first = nth * CELLS_ACROSS;
        columns(ui, "row", first, rows, before.rows.get(first..).unwrap_or_default());
    }
    if !phase.pending.is_empty() {
        columns(ui, "insert", phase.rows.len(), &phase.pending, &before.pending);
    }
    if !phase.id_map.is_empty() {
        let despawned = phase.rows.iter().enumerate().filter(|(_, row)| row.is_despawned);
        let despawned: Vec<_> = despawned.map(|(row, _)| row.to_string()).collect();
        let entries: Vec<_> =
            phase.id_map.iter().map(|(id, place)| format!("{id}: {place}")).collect();
        let despawns = if despawned.is_empty() { "none".to_owned() } else { despawned.join(", ") };
        ui.label(theme::note(format!(
            "Buffered despawns: {despawns}\nId map  {}",
            entries.join(",  ")
        )));
    }
}

/// Each column is drawn as it lies in memory: a run of cells.
fn columns(ui: &mut Ui, index_name: &str, first: usize, rows: &[RowView], before: &[RowView]) {
    type Field = (&'static str, fn(&RowView) -> String);
    let fields: [Field; 4] = [
        ("bullet", |row| row.name.to_string()),
        ("x", |row| row.bullet.x.to_string()),
        ("expires", |row| row.bullet.expires.to_string()),
        ("id", |row| row.id.clone().unwrap_or_default()),
    ];
    let size = egui::vec2(ui.available_width(), CELL.y * (fields.len() + 1) as f32);
    let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let painter = ui.painter();
    let cell = |across: usize, down: usize| {
        let corner =
            area.min + egui::vec2(NAME_WIDTH + across as f32 * CELL.x, down as f32 * CELL.y);
        egui::Rect::from_min_size(corner, CELL).shrink(0.5)
    };
    let write = |at: egui::Pos2, anchor: egui::Align2, text: &str, color: Color32| {
        painter.text(at, anchor, text, egui::FontId::proportional(11.5), color);
    };
    for (down, name) in [index_name].into_iter().chain(fields.map(|(name, _)| name)).enumerate() {
        write(
            egui::pos2(area.left(), cell(0, down).center().y),
            egui::Align2::LEFT_CENTER,
            name,
            theme::DIM,
        );
    }
    for (across, row) in rows.iter().enumerate() {
        write(
            cell(across, 0).center(),
            egui::Align2::CENTER_CENTER,
            &(first + across).to_string(),
            theme::DIM,
        );
        for (down, (_, value)) in (1..).zip(fields) {
            let fill = match before.get(across).map(value) == Some(value(row)) {
                _ if row.is_despawned => Color32::from_rgb(120, 34, 48),
                true => theme::RAISED,
                false => theme::LIT,
            };
            painter.rect_filled(cell(across, down), 1.0, fill);
            write(
                cell(across, down).center(),
                egui::Align2::CENTER_CENTER,
                &value(row),
                theme::INK,
            );
        }
    }
}
