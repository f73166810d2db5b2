//! The measure tab: the ladder and the scaling curves, run on this machine.

use std::path::Path;

use bevy_egui::egui::{self, Ui};

use super::{Controls, plots, widgets};
use crate::{
    disk,
    lab::{
        Experiment,
        measure::{self, Machine, Outcome, Report},
    },
    ui::{jobs::Purpose, theme},
    units::{three_figures, times},
};

const LADDER_BULLETS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct MeasureTab {
    machine: Option<Machine>,
    /// Where the last export went, or why it did not.
    exported: Option<String>,
}

impl MeasureTab {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let experiment = Experiment { bullets: LADDER_BULLETS, ..Experiment::default() };
        let ladder = measure::ladder(experiment);
        if let Some(progress) = controls.jobs.progress() {
            widgets::progress(ui, progress);
        }
        if self.header(ui, controls, Purpose::Ladder, "ns a bullet at 1M, with swap") {
            controls.jobs.start(Purpose::Ladder, ladder.map(|(_, trial)| trial).to_vec(), None);
        }
        let results =
            controls.jobs.result(Purpose::Ladder).map_or(&[][..], |it| &it.report.results);
        let steps = ladder.map(|(name, trial)| (name, results.iter().find(|&it| trial.gave(it))));
        bars(ui, &steps);

        if self.header(ui, controls, Purpose::Scaling, "ns a bullet, 1k to 10M") {
            controls.jobs.start(Purpose::Scaling, measure::scaling(experiment), None);
        }
        let nothing = Report::default();
        let report = controls.jobs.result(Purpose::Scaling).map_or(&nothing, |it| &it.report);
        plots::scaling(ui, report, self.machine.get_or_insert_with(Machine::detect));
        ui.label(theme::note("A cache's mark is the count at which the hot columns fill it."));

        for measured in [Purpose::Ladder, Purpose::Scaling]
            .into_iter()
            .filter_map(|it| controls.jobs.result(it))
        {
            for skipped in &measured.report.skipped {
                ui.label(theme::note(skipped.to_string()));
            }
            if measured.report.disagreement().is_some() {
                ui.colored_label(theme::RED, "State hashes differ: these runs did different work.");
            }
        }
        if let Some(exported) = &self.exported {
            ui.label(theme::note(exported));
        }
    }

    /// Returns whether it should be run.
    fn header(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        purpose: Purpose,
        caption: &str,
    ) -> bool {
        let report =
            controls.jobs.result(purpose).map(|it| &it.report).filter(|it| !it.results.is_empty());
        let row = ui.horizontal(|ui| {
            let idle = controls.jobs.progress().is_none();
            let run = ui.add_enabled(idle, egui::Button::new(format!("Run {purpose:?}"))).clicked();
            if ui.add_enabled(report.is_some(), egui::Button::new("CSV")).clicked() {
                let folder = &controls.data_dir.0;
                self.exported = report.map(|report| match export(report, folder, purpose) {
                    Ok(saved) => saved,
                    Err(cause) => format!("Cannot save in {}: {cause}", folder.display()),
                });
            }
            ui.label(theme::note(caption));
            run
        });
        row.inner
    }
}

/// Writes a new file, and never replaces an earlier export.
fn export(report: &Report, folder: &Path, purpose: Purpose) -> std::io::Result<String> {
    // Scripts may look for these names.
    let stem = if purpose == Purpose::Scaling { "sweep" } else { "ladder" };
    let path = disk::claim_name(|number| folder.join(format!("{stem}-{number}.csv")))?;
    disk::replace(&path, &measure::csv(&report.results)?)?;
    Ok(format!("Saved {}", path.display()))
}

fn bars(ui: &mut Ui, steps: &[(&str, Option<&Outcome>)]) {
    let costs = || steps.iter().map(|(_, outcome)| outcome.map(|it| it.ns_per_bullet));
    let longest = costs().flatten().fold(0.0, f64::max);
    for (((name, _), cost), before) in
        steps.iter().zip(costs()).zip([None].into_iter().chain(costs()))
    {
        let (row, _) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), 15.0), egui::Sense::hover());
        let write = |x: f32, anchor: egui::Align2, text: &str, color: egui::Color32| {
            ui.painter().text(
                egui::pos2(x, row.center().y),
                anchor,
                text,
                egui::FontId::proportional(13.0),
                color,
            );
        };
        write(row.left(), egui::Align2::LEFT_CENTER, name, theme::INK);
        let track =
            egui::Rect::from_x_y_ranges(row.left() + 60.0..=row.right() - 122.0, row.y_range());
        ui.painter().rect_filled(track, 2.0, theme::WELL);
        let Some(cost) = cost else { continue };
        let (verdict, color) = match before.map(|before| before / cost) {
            None => (String::new(), theme::DIM),
            Some(gain) if gain >= 1.05 => (format!("{} faster", times(gain)), theme::GREEN),
            Some(gain) if gain <= 1.0 / 1.05 => {
                (format!("{} slower", times(1.0 / gain)), theme::RED)
            }
            Some(_) => ("no change".to_owned(), theme::DIM),
        };
        let length = (track.width() * (cost / longest) as f32).max(2.0);
        ui.painter().rect_filled(track.with_max_x(track.left() + length), 2.0, color);
        write(track.right() + 6.0, egui::Align2::LEFT_CENTER, &three_figures(cost), theme::INK);
        write(row.right(), egui::Align2::RIGHT_CENTER, &verdict, color);
    }
}
