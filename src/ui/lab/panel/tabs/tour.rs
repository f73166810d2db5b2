//! The guided tour. Each step first measures the previous step's switches, and then changes one.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use serde::Serialize;

use super::{
    memory::{self, MemoryTab},
    tour_steps::{STEPS, setup},
};
use crate::{
    bullets::Strategy,
    lab::{
        Layout, Scene, Workload,
        measure::{self, Axis, Chart, Series},
    },
    render::DrawOptions,
    storage::DataDir,
    ui::{
        lab::{
            calibration::Calibration,
            jobs::{Jobs, Purpose},
            meter::Meter,
            panel::{export::Export, plots, slide},
            switches::Switches,
            variants::{Costs, Variant},
        },
        theme,
    },
    units::{short_count, three_figures, times},
};

const RANDOM_ACCESS_BULLETS: usize = 4_000_000;

#[derive(Resource, Default)]
pub(crate) struct TourTab {
    /// A step to go to.
    pub wanted: Option<usize>,
    /// The step, and whether its change has been made.
    shown: Option<(usize, bool)>,
    /// The user's own switches, which are put back when the tour ends.
    before: Option<Before>,
    /// The step at which the user last left the tour unfinished.
    left_at: Option<usize>,
    export: Export,
}

struct Before {
    workload: Workload,
    strategy: Strategy,
    is_drawn: bool,
}

/// One side of a step's comparison.
#[derive(Serialize)]
struct Figure {
    case: String,
    value: f64,
    unit: &'static str,
    frames_per_second: Option<f64>,
}

pub(crate) fn show(
    InMut(ui): InMut<Ui>,
    mut memory: ResMut<MemoryTab>,
    switches: Res<Switches>,
    meter: Res<Meter>,
    costs: Res<Costs>,
    jobs: Res<Jobs>,
    data_dir: Res<DataDir>,
    mut tab: ResMut<TourTab>,
) {
    let Some((step, _)) = tab.shown else {
        ui.label("Eight steps. Each changes one thing, and shows what that did on this machine.");
        ui.horizontal(|ui| {
            if ui.button("Start the tour").clicked() {
                tab.wanted = Some(0);
            }
            if let Some(step) = tab.left_at.filter(|&step| step > 0)
                && ui.button(format!("Go on from step {}", step + 1)).clicked()
            {
                tab.wanted = Some(step);
            }
        });
        return;
    };
    plots::tick_times(ui, &meter, 120.0);
    let layout = |step: usize| setup(Workload::USUAL, step).0.layout;
    if [layout(step), layout(step.saturating_sub(1))].contains(&Layout::Boxed) {
        memory::scatter(ui, &mut memory, &jobs, 130.0);
    }
    let figures = figures(step, switches.workload, &costs, &jobs);
    ui.horizontal(|ui| {
        let stem = format!("tour-{}", step + 1);
        tab.export.buttons(ui, &data_dir.0, &stem, &figures, || chart(step, &figures));
    });
    tab.export.report(ui);
}

pub(crate) fn show_caption(
    InMut(ui): InMut<Ui>,
    switches: Res<Switches>,
    costs: Res<Costs>,
    jobs: Res<Jobs>,
    mut tab: ResMut<TourTab>,
) {
    let Some((step, _)) = tab.shown else { return };
    ui.horizontal(|ui| {
        slide::title(ui, &format!("{} of {}: {}", step + 1, STEPS.len(), STEPS[step].title));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button(if step + 1 < STEPS.len() { "Next" } else { "Finish" }).clicked() {
                tab.wanted = Some(step + 1);
            }
            if ui.add_enabled(step > 0, egui::Button::new("Back")).clicked() {
                tab.wanted = Some(step - 1);
            }
        });
    });
    ui.label(STEPS[step].text);
    let figures = figures(step, switches.workload, &costs, &jobs);
    ui.label(RichText::new(summary(&figures)).color(theme::GREEN));
}

/// Puts the switches back. Left as a step had them, they could hide the effect of B and H.
pub(crate) fn leave(
    mut switches: ResMut<Switches>,
    mut options: ResMut<DrawOptions>,
    mut tab: ResMut<TourTab>,
) {
    tab.wanted = None;
    let Some(Before { workload, strategy, is_drawn }) = tab.before.take() else { return };
    tab.left_at = tab.shown.take().map(|(step, _)| step);
    (switches.workload, switches.strategy, options.bullets) = (workload, strategy, is_drawn);
}

/// Goes to the step that is wanted, and then makes its change. Returns whether a step is shown.
pub(crate) fn advance(
    mut switches: ResMut<Switches>,
    mut options: ResMut<DrawOptions>,
    mut jobs: ResMut<Jobs>,
    costs: Res<Costs>,
    mut tab: ResMut<TourTab>,
    calibration: Option<Res<Calibration>>,
    mut commands: Commands,
) -> bool {
    let base = switches.workload;
    let has_count = !switches.is_count_a_guess && calibration.is_none_or(|it| it.has_chosen());
    if tab.wanted == Some(STEPS.len()) {
        tab.shown = None;
        commands.run_system_cached(leave);
    } else if let Some(step) = tab.wanted.take_if(|_| has_count) {
        let (strategy, is_drawn) =
            (switches.strategy, std::mem::replace(&mut options.bullets, true));
        tab.before.get_or_insert(Before { workload: base, strategy, is_drawn });
        if base.scene != Scene::Cyclone || base.bullets > Layout::Boxed.live_limit().0 {
            switches.fit(Workload { scene: Scene::Cyclone, layout: Layout::Columns, ..base });
        }
        tab.shown = Some((step, false));
        (switches.workload, switches.strategy) = setup(switches.workload, step.saturating_sub(1));
    } else if let Some((step, false)) = tab.shown
        && costs.frame_rate(switches.variant_on(base.layout)).is_some()
    {
        tab.shown = Some((step, true));
        (switches.workload, switches.strategy) = setup(base, step);
        if step + 1 == STEPS.len() {
            jobs.start(Purpose::RandomAccess, async |progress| {
                measure::run_random_access(RANDOM_ACCESS_BULLETS, progress);
                Ok(())
            });
        }
    }
    tab.shown.is_some()
}

/// The figures before and after the step's change, as far as they have been measured.
fn figures(step: usize, base: Workload, costs: &Costs, jobs: &Jobs) -> Vec<Figure> {
    if step + 1 == STEPS.len() {
        let reads = jobs.result(Purpose::RandomAccess).and_then(|it| it.random_access);
        let sides = reads.iter().flat_map(|it| {
            [("structs", it.rows_ns), ("columns", it.columns_ns)].map(|side| (it.bullets, side))
        });
        let figure = |(count, (name, value))| Figure {
            case: format!("One of {} {name}", short_count(count)),
            value,
            unit: "ns",
            frames_per_second: None,
        };
        return sides.map(figure).collect();
    }
    let sides =
        [("Before", step.checked_sub(1)), (if step > 0 { "After" } else { "A tick" }, Some(step))];
    let figure = |(case, step): (&str, Option<usize>)| {
        let (workload, strategy) = setup(base, step?);
        let variant = Variant::of(Some(&workload), strategy);
        let (value, frames_per_second) = (costs.tick(variant)?.ms, costs.frame_rate(variant));
        Some(Figure { case: case.to_owned(), value, unit: "ms", frames_per_second })
    };
    sides.into_iter().filter_map(figure).collect()
}

fn summary(figures: &[Figure]) -> String {
    let side = |it: &Figure| {
        let rate = it.frames_per_second.map_or(String::new(), |rate| format!(", {rate:.0} FPS"));
        format!("{}: {} {}{rate}.   ", it.case, three_figures(it.value), it.unit)
    };
    let ratio = match figures {
        [] => "Measuring...".to_owned(),
        [before, after] if after.value > before.value => {
            format!("{} slower.", times(after.value / before.value))
        }
        [before, after] => format!("{} faster.", times(before.value / after.value)),
        _ => String::new(),
    };
    figures.iter().map(side).collect::<String>() + &ratio
}

fn chart(step: usize, figures: &[Figure]) -> Chart {
    let placed = || (1..).map(f64::from).zip(figures);
    let ticks = placed().map(|(x, it)| (x, it.case.clone()));
    let [first, last] = [0.5, figures.len() as f64 + 0.5].map(|x| [(x, String::new())]);
    Chart {
        title: STEPS[step].title.to_owned(),
        note: summary(figures),
        x: Axis { ticks: first.into_iter().chain(ticks).chain(last).collect(), ..Axis::default() },
        y_label: figures.first().map_or("", |it| it.unit).to_owned(),
        series: vec![Series::new("measured", 0, placed().map(|(x, it)| (x, it.value)).collect())],
        ..Chart::default()
    }
}
