//! The two switches that are always in view, each with what it changes and what that does to the FPS.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::{Controls, widgets};
use crate::{
    bullets::{Mode, Removal},
    lab::{Layout, Scene},
    ui::{costs::Variant, theme},
    units::{short_count, times},
};

pub(super) fn mode(ui: &mut Ui, controls: &mut Controls) {
    let modes =
        [(Mode::Buffered, "Buffered", theme::CYAN), (Mode::Immediate, "Immediate", theme::AMBER)];
    widgets::segments(ui, &mut controls.switches.strategy.mode, 50.0, &modes);
    let (variant, costs) = (controls.meter.variant, &controls.costs);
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
    ui.horizontal(|ui| {
        frame_rates(ui, controls, sides, "B");
        let [buffered, immediate] = modes.map(|(mode, ..)| costs.tick(variant.in_mode(mode, Removal::Swap)));
        let is_quadratic_shown = variant.removal == Removal::Ordered && sides.iter().all(|it| costs.frame_rate(it.0).is_some());
        if let Some(ratio) = widgets::ratio_text(immediate, buffered).filter(|_| is_quadratic_shown) {
            ui.label(theme::note(format!("swap [O]: {ratio}")))
                .on_hover_text("If rows need not keep their order, an immediate tick costs only this multiple of a buffered one.");
        }
    });
    busy_shares(ui, controls, sides);
    if controls.meter.totals.refused > 0 {
        let text = format!("At capacity: {} spawns refused.", controls.meter.totals.refused);
        ui.colored_label(theme::RED, text);
    }
}

pub(super) fn layout(ui: &mut Ui, controls: &mut Controls) {
    let experiment = &mut controls.switches.experiment;
    let layouts =
        [(Layout::Columns, "Columns", theme::GREEN), (Layout::Boxed, "Heap objects", theme::RED)];
    let colony = experiment.scene == Scene::Colony;
    ui.add_enabled_ui(!colony, |ui| widgets::segments(ui, &mut experiment.layout, 40.0, &layouts));
    let (layout, is_aged) = (experiment.layout, experiment.aged_heap);
    ui.small(match layout {
        _ if colony => "The colony runs on columns only.".to_owned(),
        Layout::Columns => "Each field is one array, read from end to end.".to_owned(),
        Layout::Boxed if is_aged => {
            "Each bullet is now a pointer to anywhere in memory.".to_owned()
        }
        Layout::Boxed => "Each bullet is now a pointer, to beside the last one.".to_owned(),
        other => format!("The same bullets, stored as {}.", other.name()),
    });
    let rival = if layout == Layout::Columns { Layout::Boxed } else { layout };
    let sides = [(Layout::Columns, theme::GREEN), (rival, theme::RED)]
        .map(|(layout, color)| (controls.variant_on(layout), color));
    ui.horizontal(|ui| frame_rates(ui, controls, sides, "H"));
    busy_shares(ui, controls, sides);
    let (asked, (limit, reason)) =
        (controls.switches.experiment.bullets, controls.switches.experiment.limit());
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
        controls.switches.experiment.aged_heap = !is_fresh;
        ui.label(theme::note(if is_fresh { "Only deaths scatter it." } else { "It is aged: shuffled, as by long play." }));
    });
}

/// The other side's rate first, since that is the one from before the switch.
fn frame_rates(ui: &mut Ui, controls: &Controls, mut sides: [(Variant, Color32); 2], key: &str) {
    let rate = |(variant, _): (Variant, Color32)| controls.costs.frame_rate(variant);
    let ratio = rate(sides[0]).zip(rate(sides[1])).map(|(usual, other)| times(usual / other));
    if sides[0].0 == controls.meter.variant {
        sides.reverse();
    }
    let mut figure =
        |text: String, color| ui.label(RichText::new(text).monospace().size(17.0).color(color));
    let now = rate(sides[1]).map_or("...".to_owned(), |it| format!("{it:.0}"));
    if let Some(before) = rate(sides[0]) {
        figure(format!("{before:.0}"), sides[0].1);
        figure("→".to_owned(), theme::DIM);
    }
    figure(format!("{now} FPS"), sides[1].1);
    match ratio {
        Some(ratio) => figure(ratio, theme::INK),
        None => ui.label(theme::note(format!("Press {key}, and watch this."))),
    };
}

/// Under a cap the rate cannot rise, so a cheaper frame shows only as less work.
fn busy_shares(ui: &mut Ui, controls: &Controls, mut sides: [(Variant, Color32); 2]) {
    if controls.meter.reading.busy_under_cap.is_none() {
        return;
    }
    if sides[0].0 == controls.meter.variant {
        sides.reverse();
    }
    let [before, now] = sides.map(|(variant, _)| {
        controls.costs.busy_share(variant).map(|share| format!("{:.0}%", 100.0 * share))
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        if let Some(before) = before {
            ui.label(RichText::new(before).monospace().color(sides[0].1));
            ui.label(RichText::new("→").monospace().color(theme::DIM));
        }
        ui.label(RichText::new(now.unwrap_or("...".into())).monospace().color(sides[1].1));
        ui.label(theme::note("of each capped frame is work"));
    });
}
