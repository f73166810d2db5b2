//! Small pieces that several tabs use.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Ui};

use crate::{
    lab::measure::Progress,
    ui::{lab::variants::VariantCost, theme},
    units::{three_figures, times},
};

/// Runs a system that draws a part of the panel.
pub(super) fn draw<M>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
) {
    world.run_system_cached_with(part, ui).expect("the panel's resources always exist");
}

/// Buttons side by side across the panel, of which the chosen one is lit in its colour.
pub(super) fn segments<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    height: f32,
    options: &[(T, &str, Color32)],
) {
    let gaps = ui.spacing().item_spacing.x * (options.len() - 1) as f32;
    let size = egui::vec2((ui.available_width() - gaps) / options.len() as f32, height);
    ui.horizontal(|ui| {
        for &(value, label, color) in options {
            let (ink, fill) =
                if value == *chosen { (theme::WELL, color) } else { (theme::INK, theme::RAISED) };
            let text = RichText::new(label).size((height * 0.45).max(14.0)).color(ink);
            if ui.add_sized(size, egui::Button::new(text).fill(fill)).clicked() {
                *chosen = value;
            }
        }
    });
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase()).size(11.5).extra_letter_spacing(1.0).color(theme::DIM),
    );
}

/// A name, a slider and its value on one line. Returns the slider's response.
pub(super) fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    shown: &str,
) -> egui::Response {
    let row = ui.horizontal(|ui| {
        let (label, _) = ui.allocate_exact_size(egui::vec2(54.0, 18.0), egui::Sense::hover());
        let font = egui::TextStyle::Body.resolve(ui.style());
        ui.painter().text(label.left_center(), Align2::LEFT_CENTER, name, font, theme::INK);
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        // Ranges that span decades are logarithmic.
        let logarithmic = *range.start() > 0.0 && range.end() / range.start() >= 40.0;
        let slider = egui::Slider::new(value, range).logarithmic(logarithmic).show_value(false);
        let response = ui.add(slider.clamping(egui::SliderClamping::Edits));
        ui.monospace(shown);
        response
    });
    row.inner
}

pub(super) fn cost_text(cost: VariantCost) -> String {
    format!("{}{} ms", if cost.capped { "≥" } else { "" }, three_figures(cost.ms))
}

/// `slow` as a multiple of `fast`. Nothing, if `fast` was capped or the populations were unlike.
pub(super) fn ratio_text(slow: Option<VariantCost>, fast: Option<VariantCost>) -> Option<String> {
    let (slow, fast) = (slow?, fast.filter(|fast| !fast.capped)?);
    if slow.alive.abs_diff(fast.alive) > fast.alive / 8 {
        return None;
    }
    Some(format!("{}{}", if slow.capped { "≥" } else { "" }, times(slow.ms / fast.ms)))
}

pub(super) fn progress(ui: &mut Ui, progress: &Progress) {
    ui.horizontal(|ui| {
        if ui.button("Cancel").clicked() {
            progress.cancel();
        }
        ui.add(egui::ProgressBar::new(progress.share()).show_percentage());
    });
    ui.label(theme::note(format!("The scene waits while this runs: {}", progress.label())));
}

/// One line of a bar chart: a name, a bar that fills `share` of its track, and a value.
pub(super) fn bar_row(
    ui: &mut Ui,
    name: &str,
    name_width: f32,
    share: f32,
    color: Color32,
    value: &str,
) {
    let row = ui.allocate_space(egui::vec2(ui.available_width(), 12.0)).1;
    let track = row.with_min_x(row.left() + name_width).with_max_x(row.right() - 72.0).shrink(1.5);
    let (painter, length) = (ui.painter(), track.width() * share.min(1.0));
    painter.rect_filled(track, 2.0, theme::RAISED);
    painter.rect_filled(track.with_max_x(track.left() + length), 2.0, color);
    let [names, values] = [FontId::proportional(13.0), FontId::monospace(12.5)];
    painter.text(row.left_center(), Align2::LEFT_CENTER, name, names, theme::INK);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, value, values, theme::INK);
}
