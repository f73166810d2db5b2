//! The scene tab: what runs, on which layout, with which vectors and threads.

use bevy_egui::egui::{RichText, Ui};

use super::{Controls, plots, widgets};
use crate::{
    bullets::Kernel,
    lab::{Experiment, Layout, Scene, measure},
    ui::theme,
    units::{grouped, short_count},
};

const LAYOUTS: [(Layout, &str); 9] = [
    (Layout::Columns, "an array for each field"),
    (Layout::PackedRows, "20-byte structs"),
    (Layout::Rows, "128-byte structs"),
    (Layout::Boxed, "a heap object each"),
    (Layout::Pool, "arrays and a free list"),
    (Layout::Retain, "Vec::retain_mut"),
    (Layout::Entities, "lean Bevy entities"),
    (Layout::PooledEntities, "reused entities"),
    (Layout::Sprites, "Sprite and Transform"),
];

pub(super) fn show(ui: &mut Ui, controls: &mut Controls) {
    let scenes = [
        (Scene::Cyclone, "Cyclone"),
        (Scene::Storm, "Storm"),
        (Scene::Burst, "Burst"),
        (Scene::Lull, "Lull"),
        (Scene::Colony, "Colony"),
    ];
    let scene = &mut { controls.switches.experiment.scene };
    widgets::segments(ui, scene, 24.0, &scenes.map(|(scene, name)| (scene, name, theme::VIOLET)));
    if *scene != controls.switches.experiment.scene {
        controls.switches.experiment =
            measure::fitted(Experiment { scene: *scene, ..controls.switches.experiment });
    }
    ui.label(theme::note(match *scene {
        Scene::Lull => "Nine tenths have died, which leaves a pool mostly empty.",
        Scene::Cyclone => "Every bullet is pulled round the eye, and any may die.",
        Scene::Storm => "Bullets fly straight, and any may die. Benchmarks use this.",
        Scene::Burst => "Every three seconds, up to half the rows die in one tick.",
        Scene::Colony => "Spores feed, split and starve, and disease takes some twice.",
    }));
    if *scene == Scene::Colony {
        colony(ui, controls);
    } else {
        layouts(ui, controls);
    }
    tuning(ui, controls);
    plots::tick_times(ui, &controls.meter, 110.0);
}

fn colony(ui: &mut Ui, controls: &Controls) {
    let meter = &controls.meter;
    ui.horizontal(|ui| {
        ui.colored_label(theme::GREEN, format!("{} spores", grouped(meter.alive as u64)));
        let food = meter.colony.back().map_or(1.0, |&(_, food)| food);
        ui.colored_label(theme::AMBER, format!("food {:.0}%", food * 100.0));
    });
    plots::colony(ui, meter);
    ui.label(format!("Duplicate despawns, all harmless: {}", grouped(meter.totals.duplicates)));
}

fn layouts(ui: &mut Ui, controls: &mut Controls) {
    widgets::heading(ui, "Layout: a switch carries every bullet over");
    let costs = LAYOUTS.map(|(layout, _)| controls.costs.tick(controls.variant_on(layout)));
    let experiment = &mut controls.switches.experiment;
    bevy_egui::egui::Grid::new("layouts").spacing([6.0, 0.0]).show(ui, |ui| {
        for ((layout, description), cost) in LAYOUTS.into_iter().zip(costs) {
            let (limit, reason) = Experiment { layout, ..*experiment }.limit();
            let radio = ui.radio_value(&mut experiment.layout, layout, layout.name());
            radio.on_hover_text(format!("At most {}: {reason}.", short_count(limit)));
            if experiment.bullets > limit {
                ui.label(
                    RichText::new(format!("runs only {}", short_count(limit)))
                        .small()
                        .color(theme::AMBER),
                );
            } else {
                ui.label(theme::note(description));
            }
            ui.monospace(cost.map_or(String::new(), widgets::cost_text));
            ui.end_row();
        }
    });
}

fn tuning(ui: &mut Ui, controls: &mut Controls) {
    let strategy = &mut controls.switches.strategy;
    ui.horizontal(|ui| {
        ui.label("SIMD").on_hover_text("Every layout is compiled for it, but only columns can load four or more bullets at a time.");
        for kernel in Kernel::available() {
            let name = if kernel == Kernel::Scalar { "off" } else { kernel.name() };
            ui.radio_value(&mut strategy.kernel, kernel, name);
        }
    });
    let most = bevy::tasks::ComputeTaskPool::get().thread_num();
    if most == 1 {
        return;
    }
    let mut threads = strategy.threads as f64;
    widgets::slider(ui, "Threads", &mut threads, 1.0..=most as f64, &strategy.threads.to_string())
        .on_hover_text("The most that a pass may use. Small counts and immediate mode use one.");
    strategy.threads = threads.round() as usize;
}
