//! The measure tab: the ladder and the scaling curves, run on this machine.

use bevy_egui::egui::{self, Ui};

use super::{Controls, export::Export, plots, slide, widgets};
use crate::{
    lab::{
        Experiment,
        measure::{self, Axis, Chart, Outcome, Report, SCALING_COUNTS, Series},
    },
    ui::{jobs::Purpose, theme},
    units::{three_figures, times},
};

const EXPERIMENT: Experiment = Experiment { bullets: 1_000_000, ..Experiment::USUAL };
const LADDER_TITLE: &str = "One change at a time, at 1M";

#[derive(Default)]
pub(super) struct MeasureTab {
    export: Export,
}

impl MeasureTab {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        if let Some(progress) = controls.jobs.progress() {
            widgets::progress(ui, progress);
        }
        let ladder = measure::ladder(EXPERIMENT);
        let [climbed, swept] = [Purpose::Ladder, Purpose::Scaling]
            .map(|it| controls.jobs.result(it).cloned().unwrap_or_default());
        let steps =
            ladder.map(|(name, trial)| (name, climbed.results.iter().find(|&it| trial.gave(it))));
        widgets::heading(ui, &format!("{LADDER_TITLE}: ns a bullet"));
        // Scripts may look for the names of the files.
        if self.buttons(ui, controls, ("ladder", &climbed), || ladder_chart(&steps)) {
            controls.jobs.start(Purpose::Ladder, async move |it| {
                measure::run_all(&ladder.map(|(_, trial)| trial), it).await.map(drop)
            });
        }
        bars(ui, &steps);

        widgets::heading(ui, "1k to 10M bullets, swap, one thread");
        let chart = || measure::scaling_chart(&swept, &controls.machine);
        if self.buttons(ui, controls, ("sweep", &swept), chart) {
            controls.jobs.start(Purpose::Scaling, async |progress| {
                measure::run_floor(SCALING_COUNTS[SCALING_COUNTS.len() - 1], progress).await?;
                measure::run_all(&measure::scaling(EXPERIMENT), progress).await.map(drop)
            });
        }

        for report in [climbed, swept] {
            for skipped in &report.skipped {
                ui.label(theme::note(skipped.to_string()));
            }
            if report.disagreement().is_some() {
                ui.colored_label(theme::RED, "State hashes differ: these runs did different work.");
            }
        }
        self.export.report(ui);
    }

    /// Returns whether there is a sweep to show.
    pub fn show_sweep(context: &egui::Context, controls: &Controls) -> bool {
        let Some(report) = controls.jobs.result(Purpose::Scaling) else { return false };
        let chart = measure::scaling_chart(report, &controls.machine);
        slide::whole(context, |ui| {
            slide::title(ui, &chart.title);
            plots::chart(ui, &chart, 520.0, None);
            ui.label(theme::note(format!(
                "{}. At the left, a tick's fixed cost dominates.",
                chart.note
            )));
        });
        true
    }

    /// Returns whether it should be run.
    fn buttons(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        (stem, report): (&str, &Report),
        chart: impl Fn() -> Chart,
    ) -> bool {
        let row = ui.horizontal(|ui| {
            let run = ui.add_enabled(
                controls.jobs.progress().is_none(),
                egui::Button::new(format!("Run the {stem}")),
            );
            self.export.buttons(ui, (&controls.data_dir.0, stem), &report.results, chart);
            run.clicked()
        });
        row.inner
    }
}

fn ladder_chart(steps: &[(&str, Option<&Outcome>)]) -> Chart {
    let placed = || steps.iter().enumerate().map(|(nth, step)| (nth as f64, step));
    let points = placed().filter_map(|(x, (_, outcome))| Some((x, (*outcome)?.ns_per_bullet)));
    Chart {
        title: LADDER_TITLE.to_owned(),
        x: Axis {
            ticks: placed().map(|(x, (name, _))| (x, (*name).to_owned())).collect(),
            ..Axis::default()
        },
        y_label: "ns per bullet".to_owned(),
        series: vec![Series::new("a tick", 0, points.collect())],
        ..Chart::default()
    }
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
