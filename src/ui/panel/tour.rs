//! The guided tour. Each step sets the controls, measures, and quotes what it measured.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Controls, memory, plots, widgets};
use crate::{
    bullets::{Kernel, Mode, Removal, Strategy},
    lab::{Experiment, Layout, measure::Trial},
    ui::{
        jobs::{Measured, Purpose},
        theme,
    },
    units::{short_count, three_figures, times},
};

#[derive(Clone, Copy)]
struct Setup {
    layout: Layout,
    mode: Mode,
    removal: Removal,
    /// Whether SIMD and threads are on.
    tuned: bool,
}

const USUAL: Setup =
    Setup { layout: Layout::Columns, mode: Mode::Buffered, removal: Removal::Ordered, tuned: true };
const SWAP: Setup = Setup { removal: Removal::Swap, ..USUAL };

struct Step {
    title: &'static str,
    watch: &'static str,
    bullets: usize,
    /// What is measured. The controls are set to the first.
    compared: &'static [(&'static str, Setup)],
}

const STEPS: [Step; 6] = [
    Step {
        title: "A storm in columns",
        watch: "Every bullet is a row in a few flat arrays, and one pass moves them all. Press V to see the whole storm, and watch how little Simulate and Cleanup take on the overlay.",
        bullets: 100_000,
        compared: &[("buffered, ordered", USUAL)],
    },
    Step {
        title: "Take the buffer away",
        watch: "Each despawn now shifts every later row at once, hundreds of times a tick. Watch the frame rate fall while the storm stays exactly the same.",
        bullets: 100_000,
        compared: &[
            ("immediate, ordered", Setup { mode: Mode::Immediate, ..USUAL }),
            ("buffered, ordered", USUAL),
            ("immediate, swap", Setup { mode: Mode::Immediate, ..SWAP }),
            ("buffered, swap", SWAP),
        ],
    },
    Step {
        title: "Give up order instead",
        watch: "If the last row may fill each hole, an immediate despawn is cheap too, and the buffer saves far less. Watch overlapping bullets trade places: that is the price.",
        bullets: 100_000,
        compared: &[
            ("immediate, swap", Setup { mode: Mode::Immediate, ..SWAP }),
            ("buffered, swap", SWAP),
        ],
    },
    Step {
        title: "Scatter it over the heap",
        watch: "The same rule now runs on a heap object for each bullet. Watch the addresses turn to confetti as churn reuses freed blocks, and the tick slow down with them.",
        bullets: 300_000,
        compared: &[("heap objects", Setup { layout: Layout::Boxed, ..SWAP }), ("columns", SWAP)],
    },
    Step {
        title: "What columns are for",
        watch: "SIMD and threads are now off, and columns alone are little better than tight structs, or worse. Turn both on in the Scene tab and watch the plot drop: columns make vectors possible, and the buffer makes threads safe.",
        bullets: 1_000_000,
        compared: &[
            ("columns, plain", Setup { tuned: false, ..SWAP }),
            ("packed rows, plain", Setup { layout: Layout::PackedRows, tuned: false, ..SWAP }),
            ("columns, tuned", SWAP),
        ],
    },
    Step {
        title: "Where columns lose",
        watch: "Reading one whole bullet misses the cache once in every column, where a struct misses once in all. With a handful of bullets everything is in the cache anyway, so watch the tick cost next to nothing either way.",
        bullets: 50,
        compared: &[
            ("columns", SWAP),
            ("packed rows", Setup { layout: Layout::PackedRows, ..SWAP }),
        ],
    },
];
const HEAP_STEP: usize = 3;
const RANDOM_ACCESS_BULLETS: usize = 4_000_000;

#[derive(Default)]
pub(super) struct TourTab {
    step: Option<usize>,
}

impl TourTab {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let idle = controls.jobs.progress().is_none();
        let next = self.step.map_or(0, |step| (step + 1) % STEPS.len());
        let previous = self.step.and_then(|step| step.checked_sub(1));
        ui.horizontal(|ui| {
            let back =
                ui.add_enabled(idle && previous.is_some(), egui::Button::new("Back")).clicked();
            let label = if next == 0 { "Start the tour" } else { "Next step" };
            let on = ui
                .add_enabled(idle, egui::Button::new(label).min_size(egui::vec2(110.0, 0.0)))
                .clicked();
            if let Some(step) = previous.filter(|_| back).or(on.then_some(next)) {
                self.step = Some(step);
                enter(step, controls);
            }
        });
        let Some(index) = self.step else {
            ui.label("Six steps. Each sets the controls, measures this machine for a moment, and says what to watch.");
            return;
        };
        let step = &STEPS[index];
        ui.label(
            RichText::new(format!("{} of {}: {}", index + 1, STEPS.len(), step.title))
                .size(17.0)
                .color(theme::CYAN),
        );
        ui.label(step.watch);
        match (controls.jobs.progress(), controls.jobs.result(Purpose::TourStep(index))) {
            (Some(progress), _) => widgets::progress(ui, progress),
            (None, Some(measured)) if measured.complete => quote(ui, step, measured),
            _ => _ = ui.label(theme::note("The measurement was cancelled.")),
        }
        if index == HEAP_STEP {
            memory::scatter(ui, controls, 150.0);
        } else {
            widgets::heading(ui, "Tick time, ms");
            plots::tick_times(ui, &controls.meter);
        }
    }
}

fn configure(step: &Step, setup: Setup) -> (Experiment, Strategy) {
    let Setup { layout, mode, removal, tuned } = setup;
    let strategy = Strategy::new(mode, removal);
    let plain = Strategy { kernel: Kernel::Scalar, threads: 1, ..strategy };
    (
        Experiment { layout, bullets: step.bullets, ..Experiment::default() },
        if tuned { strategy } else { plain },
    )
}

fn trial(step: &Step, setup: Setup) -> Trial {
    let (experiment, strategy) = configure(step, setup);
    Trial { ticks: 25, ..Trial::new(experiment, strategy) }
}

fn enter(index: usize, controls: &mut Controls) {
    let step = &STEPS[index];
    (controls.switches.experiment, controls.switches.strategy) =
        configure(step, step.compared[0].1);
    (controls.zoom.wanted, controls.options.bullets) = (1.0, true);
    let trials = step.compared.iter().map(|&(_, setup)| trial(step, setup)).collect();
    let random_access = (index + 1 == STEPS.len()).then_some(RANDOM_ACCESS_BULLETS);
    controls.jobs.start(Purpose::TourStep(index), trials, random_access);
}

fn quote(ui: &mut Ui, step: &Step, measured: &Measured) {
    if let Some(reads) = measured.random_access {
        let title =
            format!("Just measured: one bullet at random, of {}", short_count(reads.bullets));
        figures(ui, &title, "ns", &[("columns", reads.columns_ns), ("structs", reads.rows_ns)]);
    }
    let (scale, unit) = if step.bullets < 10_000 { (1e3, "µs") } else { (1.0, "ms") };
    let cost = |&(name, setup): &(&'static str, Setup)| {
        let outcome = measured.report.results.iter().find(|it| trial(step, setup).gave(it))?;
        Some((name, outcome.median_ms * scale))
    };
    let costs: Vec<_> = step.compared.iter().filter_map(cost).collect();
    figures(
        ui,
        &format!("Just measured: a tick of {} bullets", short_count(step.bullets)),
        unit,
        &costs,
    );
}

fn figures(ui: &mut Ui, title: &str, unit: &str, costs: &[(&str, f64)]) {
    widgets::heading(ui, title);
    // Each line is set against the best of its own kind, so that a ratio changes one thing only.
    let kind = |name: &str| name.ends_with("swap");
    for &(name, cost) in costs {
        let peers = costs.iter().filter(|(other, _)| kind(other) == kind(name));
        let least = peers.map(|&(_, cost)| cost).fold(cost, f64::min);
        let multiple = if costs.len() > 1 { times(cost / least) } else { String::new() };
        let line =
            RichText::new(format!("{name:<20}{:>7} {unit}{multiple:>8}", three_figures(cost)));
        ui.label(line.monospace().color(if cost <= least { theme::GREEN } else { theme::INK }));
    }
}
