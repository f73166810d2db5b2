//! The first tab: the size of the storm, what a tick of it does to memory, its costs and its scene.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{costs, memory_view, scene, tick_strip};
use crate::{
    bullets::{Mode, Removal},
    lab::{Layout, MOST_BULLETS, Scene, Traffic},
    render::DrawOptions,
    ui::{
        lab::{
            meter::Meter,
            panel::widgets::{self, draw},
            switches::Switches,
        },
        theme,
        window::zoom::Zoom,
    },
    units::{file_size, short_count},
};

/// The most deaths in a tick that the slider allows, as a share of the bullets.
const MOST_DEATHS: f64 = 0.05;

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Storm,
    Costs,
    Scene,
}

pub(crate) fn show(world: &mut World, ui: &mut Ui) {
    draw(world, ui, changed_switches);
    let mut open = *world.resource::<Section>();
    let all = [(Section::Storm, "The storm"), (Section::Costs, "Costs"), (Section::Scene, "Scene")];
    widgets::sections(ui, &mut open, &all, |ui, section| match section {
        Section::Storm if world.resource::<Switches>().workload.scene == Scene::Crowd => {
            draw(world, ui, sliders);
            draw(world, ui, memory_view::show_small);
        }
        Section::Storm => {
            draw(world, ui, sliders);
            draw(world, ui, traffic);
            draw(world, ui, tick_strip::show);
        }
        Section::Costs => costs::show(world, ui),
        Section::Scene => draw(world, ui, scene::show),
    });
    world.insert_resource(open);
}

fn sliders(InMut(ui): InMut<Ui>, mut switches: ResMut<Switches>, mut zoom: ResMut<Zoom>) {
    let switches = &mut *switches;
    let workload = &mut switches.workload;
    let (limit, reason) = workload.limit();
    let running = workload.within_limits();
    let (mut count, mut deaths) = (running.bullets as f64, running.deaths());
    let counter = widgets::slider(
        ui,
        "Bullets",
        &mut count,
        1e3..=limit as f64,
        &short_count(running.bullets),
    );
    switches.dragging |= counter.is_pointer_button_down_on();
    if counter.changed() {
        workload.bullets = count.round() as usize;
        // Only the cyclone looks the same whatever share of it dies.
        if workload.scene == Scene::Cyclone {
            *workload = workload.with_deaths(deaths.min(count * MOST_DEATHS));
        }
    }
    if limit < MOST_BULLETS {
        counter.on_hover_text(format!("At most {}: {reason}.", short_count(limit)));
    }
    if workload.scene != Scene::Colony {
        let shown = format!("{}/tick", short_count(deaths.round() as usize));
        let slider = widgets::slider(
            ui,
            "Deaths",
            &mut deaths,
            1.0..=(count * MOST_DEATHS).max(2.0),
            &shown,
        );
        if slider.changed() {
            workload.churn = running.with_deaths(deaths.round()).churn;
        }
        switches.dragging |=
            slider.on_hover_text("Each is replaced by a newborn.").is_pointer_button_down_on();
    }
    let mut share = f64::from(zoom.share());
    let shown = if zoom.wanted.is_finite() {
        format!("{:.0}%", 100.0 / zoom.shown)
    } else {
        "all".to_owned()
    };
    if widgets::slider(ui, "Zoom", &mut share, 0.0..=1.0, &shown).changed() {
        zoom.set_share(share as f32);
    }
}

/// Lists the switches that are not at their defaults, which can hide the effect of the main two.
fn changed_switches(
    InMut(ui): InMut<Ui>,
    mut switches: ResMut<Switches>,
    mut options: ResMut<DrawOptions>,
) {
    let mut changes = switches.changes();
    changes.extend((!options.bullets).then(|| "not drawn".to_owned()));
    let show = |ui: &mut Ui| {
        let button = ui.button("Reset").on_hover_text("Puts every switch back to its default.");
        let text = RichText::new(format!("Changed: {}", changes.join(", "))).color(theme::AMBER);
        ui.add(egui::Label::new(text.small()).wrap());
        button.clicked()
    };
    if !changes.is_empty() && ui.horizontal(show).inner {
        switches.reset();
        options.bullets = true;
    }
}

fn traffic(InMut(ui): InMut<Ui>, meter: Res<Meter>) {
    widgets::heading(ui, "In one tick: computed, not measured");
    let variant = meter.variant;
    let of = |layout, modes| {
        Traffic::of(layout, modes, meter.alive as f64, meter.reading.despawns_per_tick)
    };
    let now = of(variant.layout, (variant.mode, variant.removal));
    // Bars are drawn to the scale of the worst that the two switches can give.
    let worst = [
        of(Layout::Columns, (Mode::Immediate, Removal::Ordered)),
        of(Layout::Boxed, (Mode::Buffered, Removal::Ordered)),
    ];
    let count = |lines: f64| short_count(lines as usize);
    let rows = [
        (
            "Bytes moved by despawns",
            file_size(now.moved_bytes as u64),
            now.moved_bytes / worst[0].moved_bytes,
            theme::AMBER,
        ),
        (
            "Cache lines, in order",
            count(now.lines_in_order),
            now.lines_in_order / worst[0].lines_in_order,
            theme::GREEN,
        ),
        (
            "Cache lines, one by one",
            count(now.lines_scattered),
            now.lines_scattered / worst[1].lines_scattered,
            theme::RED,
        ),
    ];
    for (name, value, share, color) in rows {
        widgets::bar_row(ui, name, 160.0, share as f32, color, &value);
    }
}
