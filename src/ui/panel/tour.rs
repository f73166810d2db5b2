//! The guided tour. A step runs the one before it until that is measured, and then makes its change.

use bevy_egui::egui::{self, RichText, Ui};
use serde::Serialize;

use super::{
    Controls,
    export::Export,
    memory, plots, slide,
    tour_steps::{STEPS, setup},
};
use crate::{
    bullets::Strategy,
    lab::{
        Experiment, Layout, Scene,
        measure::{self, Axis, Chart, Series},
    },
    ui::{costs::Variant, jobs::Purpose, theme},
    units::{short_count, three_figures, times},
};

const RANDOM_ACCESS_BULLETS: usize = 4_000_000;

#[derive(Default)]
pub(super) struct TourTab {
    /// A step to go to.
    pub wanted: Option<usize>,
    /// The step, and whether its change has been made.
    shown: Option<(usize, bool)>,
    /// What the user had set, for as long as the tour has the switches.
    before: Option<Before>,
    /// The step at which it was last left unfinished.
    left_at: Option<usize>,
    export: Export,
}

struct Before {
    experiment: Experiment,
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

impl TourTab {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let Some((step, _)) = self.shown else {
            ui.label(
                "Eight steps. Each changes one thing, and shows what that did on this machine.",
            );
            ui.horizontal(|ui| {
                if ui.button("Start the tour").clicked() {
                    self.wanted = Some(0);
                }
                if let Some(step) = self.left_at.filter(|&step| step > 0)
                    && ui.button(format!("Go on from step {}", step + 1)).clicked()
                {
                    self.wanted = Some(step);
                }
            });
            return;
        };
        plots::tick_times(ui, &controls.meter, 120.0);
        let layout = |step: usize| setup(Experiment::USUAL, step).0.layout;
        if [layout(step), layout(step.saturating_sub(1))].contains(&Layout::Boxed) {
            memory::scatter(ui, controls, 130.0);
        }
        let figures = figures(step, controls);
        ui.horizontal(|ui| {
            let place = (&*controls.data_dir.0, &*format!("tour-{}", step + 1));
            self.export.buttons(ui, place, &figures, || chart(step, &figures));
        });
        self.export.report(ui);
    }

    /// Returns whether there is one.
    pub fn show_caption(&mut self, context: &egui::Context, controls: &mut Controls) -> bool {
        self.advance(controls);
        let Some((step, _)) = self.shown else { return false };
        slide::caption(context, |ui| {
            ui.horizontal(|ui| {
                slide::title(
                    ui,
                    &format!("{} of {}: {}", step + 1, STEPS.len(), STEPS[step].title),
                );
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if ui.button(if step + 1 < STEPS.len() { "Next" } else { "Finish" }).clicked() {
                        self.wanted = Some(step + 1);
                    }
                    if ui.add_enabled(step > 0, egui::Button::new("Back")).clicked() {
                        self.wanted = Some(step - 1);
                    }
                });
            });
            ui.label(STEPS[step].text);
            ui.label(RichText::new(summary(&figures(step, controls))).color(theme::GREEN));
        });
        true
    }

    /// Puts the switches back. Left as a step had them, they could hide the effect of B and H.
    pub fn leave(&mut self, controls: &mut Controls) {
        self.wanted = None;
        let Some(Before { experiment, strategy, is_drawn }) = self.before.take() else { return };
        self.left_at = self.shown.take().map(|(step, _)| step);
        (controls.switches.experiment, controls.switches.strategy) = (experiment, strategy);
        controls.options.bullets = is_drawn;
    }

    fn advance(&mut self, controls: &mut Controls) {
        let base = controls.switches.experiment;
        let set = |controls: &mut Controls, base, step| {
            (controls.switches.experiment, controls.switches.strategy) = setup(base, step);
        };
        let has_count = controls.calibration.as_ref().is_none_or(|it| it.has_chosen());
        if let Some(step) = self.wanted.take_if(|_| has_count) {
            if step == STEPS.len() {
                self.shown = None;
                return self.leave(controls);
            }
            let (strategy, is_drawn) = (controls.switches.strategy, controls.options.bullets);
            self.before.get_or_insert(Before { experiment: base, strategy, is_drawn });
            let fits = base.scene == Scene::Cyclone && base.bullets <= Layout::Boxed.live_limit().0;
            let cyclone = || {
                measure::fitted(Experiment {
                    scene: Scene::Cyclone,
                    layout: Layout::Columns,
                    ..base
                })
            };
            self.shown = Some((step, false));
            set(controls, if fits { base } else { cyclone() }, step.saturating_sub(1));
            controls.options.bullets = true;
        } else if let Some((step, false)) = self.shown
            && controls.costs.frame_rate(controls.variant_on(base.layout)).is_some()
        {
            self.shown = Some((step, true));
            set(controls, base, step);
            if step + 1 == STEPS.len() {
                controls.jobs.start(Purpose::RandomAccess, async |progress| {
                    measure::run_random_access(RANDOM_ACCESS_BULLETS, progress);
                    Ok(())
                });
            }
        }
    }
}

/// Before the step's change and after it, as far as they have been measured.
fn figures(step: usize, controls: &Controls) -> Vec<Figure> {
    if step + 1 == STEPS.len() {
        let reads = controls.jobs.result(Purpose::RandomAccess).and_then(|it| it.random_access);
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
        let (experiment, strategy) = setup(controls.switches.experiment, step?);
        let variant = Variant::of(Some(&experiment), strategy);
        let (value, frames_per_second) =
            (controls.costs.tick(variant)?.ms, controls.costs.frame_rate(variant));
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
        marks: Vec::new(),
    }
}
