//! The switches that are always in view, each with what it changes and what that does to the FPS.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::widgets;
use crate::{
    bullets::{Mode, Removal, Sorting},
    lab::{Layout, Ratio, Scene},
    ui::{
        lab::{
            meter::Meter,
            switches::Switches,
            variants::{Costs, Variant},
        },
        theme,
    },
    units::short_count,
};

pub(super) fn mode(
    InMut(ui): InMut<Ui>,
    mut switches: ResMut<Switches>,
    meter: Res<Meter>,
    costs: Res<Costs>,
) {
    let modes =
        [(Mode::Buffered, "Buffered", theme::CYAN), (Mode::Immediate, "Immediate", theme::AMBER)];
    widgets::segments(ui, &mut switches.strategy.mode, 50.0, &modes);
    let variant = meter.variant;
    let capped = costs.tick(variant).is_some_and(|cost| cost.capped);
    let sentence = match (variant.mode, variant.removal) {
        _ if !variant.layout.has_modes() => "This layout has one mode, whatever is chosen here.",
        _ if capped => "Over the shift budget: the other despawns are buffered.",
        (Mode::Buffered, _) => "Despawns wait in a buffer, and go in one pass.",
        (_, Removal::Ordered) => "Each despawn shifts every later row, at once.",
        (_, Removal::Swap) => "Each despawn moves the last row, at once.",
    };
    ui.add(
        egui::Label::new(RichText::new(sentence).small().color(if capped {
            theme::AMBER
        } else {
            theme::INK
        }))
        .truncate(),
    );
    let sides = modes.map(|(mode, _, color)| (variant.in_mode(mode, variant.removal), color));
    ui.horizontal(|ui| frame_rates(ui, &meter, &costs, sides, "B"));
    if variant.removal == Removal::Ordered && variant.layout.has_modes() {
        let [buffered, immediate] = modes.map(|(mode, ..)| variant.in_mode(mode, Removal::Swap));
        let is_ratio_shown = sides.iter().all(|it| costs.frame_rate(it.0).is_some());
        let text = match widgets::ratio_text(&costs, immediate, buffered).filter(|_| is_ratio_shown)
        {
            Some(ratio) => format!("Quadratic work, not locality. Swap [O]: {ratio}"),
            None => "This is linear against quadratic work, not locality.".to_owned(),
        };
        ui.add(egui::Label::new(theme::note(text)).truncate()).on_hover_text(
            "If rows need not keep their order, an immediate tick costs little more than a buffered one. H and G are the switches that show locality.",
        );
    } else {
        ui.label(theme::note("Both modes now do linear work."));
    }
    busy_shares(ui, &meter, &costs, sides);
    if meter.totals.refused > 0 {
        let text = format!("At capacity: {} spawns refused.", meter.totals.refused);
        ui.colored_label(theme::RED, text);
    }
}

pub(super) fn layout(
    InMut(ui): InMut<Ui>,
    mut switches: ResMut<Switches>,
    meter: Res<Meter>,
    costs: Res<Costs>,
) {
    let workload = &mut switches.workload;
    let layouts =
        [(Layout::Columns, "Columns", theme::GREEN), (Layout::Boxed, "Heap objects", theme::RED)];
    let colony = workload.scene == Scene::Colony;
    ui.add_enabled_ui(!colony, |ui| widgets::segments(ui, &mut workload.layout, 40.0, &layouts));
    let (layout, is_aged) = (workload.layout, workload.aged_heap);
    ui.small(match layout {
        _ if colony => "The colony runs on columns only.".to_owned(),
        Layout::Columns => "Each field is one array, read from end to end.".to_owned(),
        Layout::Boxed if is_aged => {
            "Locality: each bullet is a pointer to anywhere in memory.".to_owned()
        }
        Layout::Boxed => "Each bullet is now a pointer, to beside the last one.".to_owned(),
        other => format!("The same bullets, stored as {}.", other.name()),
    });
    let rival = if layout == Layout::Columns { Layout::Boxed } else { layout };
    let sides = [(Layout::Columns, theme::GREEN), (rival, theme::RED)]
        .map(|(layout, color)| (switches.variant_on(layout), color));
    ui.horizontal(|ui| frame_rates(ui, &meter, &costs, sides, "H"));
    busy_shares(ui, &meter, &costs, sides);
    let (asked, (limit, reason)) = (switches.workload.bullets, switches.workload.limit());
    if asked > limit {
        let text =
            format!("Running {} of the {}: {reason}.", short_count(limit), short_count(asked));
        ui.label(RichText::new(text).small().color(theme::AMBER));
    }
    ui.horizontal(|ui| {
        let mut is_fresh = !is_aged;
        ui.checkbox(&mut is_fresh, "Fresh heap").on_hover_text(
            "Objects that are allocated in one go lie side by side. Long play scatters them, as each newborn takes the place of some older death.",
        );
        switches.workload.aged_heap = !is_fresh;
        ui.label(theme::note(if is_fresh { "Only deaths scatter it." } else { "It is aged: shuffled, as by long play." }));
    });
}

/// It takes the place of the layout's switch where the rows read a grid.
pub(super) fn sorting(
    InMut(ui): InMut<Ui>,
    mut switches: ResMut<Switches>,
    meter: Res<Meter>,
    costs: Res<Costs>,
) {
    let sortings = [
        (Sorting::ByCell, "By cell", theme::GREEN),
        (Sorting::None, "Unsorted", theme::AMBER),
        (Sorting::Shuffled, "Shuffled", theme::RED),
    ];
    let (variant, sorting) = (meter.variant, &mut switches.strategy.sorting);
    let can_sort = variant.layout == Layout::Columns;
    ui.add_enabled_ui(can_sort, |ui| widgets::segments(ui, sorting, 40.0, &sortings));
    ui.small(match *sorting {
        _ if !can_sort => "Entities stay in the order that Bevy keeps them in.",
        Sorting::ByCell => "Rows that are near in the world are near in memory.",
        Sorting::None => "Nothing sorts the rows, so their order slowly decays.",
        Sorting::Shuffled => "Each row now reads a cell from anywhere in the grid.",
    });
    let rival = if *sorting == Sorting::None { sortings[1] } else { sortings[2] };
    let sides =
        [sortings[0], rival].map(|(sorting, _, color)| (variant.with_sorting(sorting), color));
    ui.horizontal(|ui| frame_rates(ui, &meter, &costs, sides, "G"));
    busy_shares(ui, &meter, &costs, sides);
}

/// One side of a comparison: a variant and its colour.
type Side = (Variant, Color32);

/// Writes "before → now". The side that is not running comes first, and only if it has been measured.
fn before_and_now(
    ui: &mut Ui,
    meter: &Meter,
    mut sides: [Side; 2],
    size: f32,
    unit: &str,
    figure: impl Fn(Variant) -> Option<String>,
) {
    if sides[0].0 == meter.variant {
        sides.reverse();
    }
    let mut write =
        |text: &str, color| ui.label(RichText::new(text).monospace().size(size).color(color));
    if let Some(before) = figure(sides[0].0) {
        write(&before, sides[0].1);
        write("→", theme::DIM);
    }
    write(&(figure(sides[1].0).unwrap_or("...".to_owned()) + unit), sides[1].1);
}

fn frame_rates(ui: &mut Ui, meter: &Meter, costs: &Costs, sides: [Side; 2], key: &str) {
    before_and_now(ui, meter, sides, 17.0, " FPS", |it| {
        Some(format!("{:.0}", costs.frame_rate(it)?))
    });
    ui.label(match sides.map(|(variant, _)| costs.frame_ms(variant)) {
        [Some(usual), Some(other)] => RichText::new(Ratio::of(other, usual).text()).size(17.0),
        _ => theme::note(format!("Press {key}, and watch this.")),
    });
}

/// Shows how busy frames are. Under a cap the rate cannot rise, so only this shows a saving.
fn busy_shares(ui: &mut Ui, meter: &Meter, costs: &Costs, sides: [Side; 2]) {
    if meter.reading.busy_under_cap.is_some() {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            let share = |it| Some(format!("{:.0}%", 100.0 * costs.busy_share(it)?));
            before_and_now(ui, meter, sides, 12.5, "", share);
            ui.label(theme::note("of each capped frame is work"));
        });
    }
}
