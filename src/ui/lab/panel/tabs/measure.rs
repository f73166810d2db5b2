//! The measure tab: the ladder and the scaling curves, run on this machine.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    lab::{
        Workload,
        measure::{self, Axis, Chart, Machine, Outcome, Report, SCALING_COUNTS, Series},
    },
    storage::DataDir,
    ui::{
        lab::{
            jobs::{Jobs, Purpose},
            panel::{export::Export, plots, slide, widgets},
        },
        theme,
    },
    units::{three_figures, times},
};

const WORKLOAD: Workload = Workload { bullets: 1_000_000, ..Workload::USUAL };
const LADDER_TITLE: &str = "One change at a time, at 1M";

/// The machine's description, which is detected only when a chart first needs it.
#[derive(Resource, Deref)]
pub(crate) struct ThisMachine(LazyLock<Machine>);

impl Default for ThisMachine {
    fn default() -> Self {
        Self(LazyLock::new(Machine::detect))
    }
}

pub(crate) fn show(
    InMut(ui): InMut<Ui>,
    mut jobs: ResMut<Jobs>,
    machine: Res<ThisMachine>,
    data_dir: Res<DataDir>,
    mut export: Local<Export>,
) {
    if let Some(progress) = jobs.progress() {
        widgets::progress(ui, progress);
    }
    let ladder = measure::ladder(WORKLOAD);
    let [climbed, swept] =
        [Purpose::Ladder, Purpose::Scaling].map(|it| jobs.result(it).cloned().unwrap_or_default());
    let steps =
        ladder.map(|(name, trial)| (name, climbed.results.iter().find(|&it| trial.gave(it))));
    let is_idle = jobs.progress().is_none();
    // Shows a row of buttons, and returns whether the one that runs the measurement was clicked.
    let mut buttons = |ui: &mut Ui, stem: &str, report: &Report, chart: &dyn Fn() -> Chart| {
        let row = ui.horizontal(|ui| {
            let run = ui.add_enabled(is_idle, egui::Button::new(format!("Run the {stem}")));
            export.buttons(ui, &data_dir.0, stem, &report.results, chart);
            run.clicked()
        });
        row.inner
    };
    widgets::heading(ui, &format!("{LADDER_TITLE}: ns a bullet"));
    // "ladder" and "sweep" name the exported files, and scripts may rely on those names.
    if buttons(ui, "ladder", &climbed, &|| ladder_chart(&steps)) {
        jobs.start(Purpose::Ladder, async move |it| {
            measure::run_all(&ladder.map(|(_, trial)| trial), it).await.map(drop)
        });
    }
    bars(ui, &steps);

    widgets::heading(ui, "1k to 10M bullets, swap, one thread");
    let chart = || measure::scaling_chart(&swept, &machine);
    if buttons(ui, "sweep", &swept, &chart) {
        jobs.start(Purpose::Scaling, async |progress| {
            measure::run_floor(SCALING_COUNTS[SCALING_COUNTS.len() - 1], progress).await?;
            measure::run_all(&measure::scaling(WORKLOAD), progress).await.map(drop)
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
    export.report(ui);
}

pub(crate) fn has_sweep(jobs: &Jobs) -> bool {
    jobs.result(Purpose::Scaling).is_some()
}

pub(crate) fn show_sweep(InMut(ui): InMut<Ui>, jobs: Res<Jobs>, machine: Res<ThisMachine>) {
    let Some(report) = jobs.result(Purpose::Scaling) else { return };
    let chart = measure::scaling_chart(report, &machine);
    slide::title(ui, &chart.title);
    plots::chart(ui, &chart, 520.0, None);
    ui.label(theme::note(format!("{}. At the left, a tick's fixed cost dominates.", chart.note)));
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
