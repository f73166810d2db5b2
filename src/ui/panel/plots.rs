//! The panel's plots.

use bevy_egui::egui::{self, Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, PlotPoint, Text, VLine};

use crate::{
    bullets::TICKS_PER_SECOND,
    lab::measure::{self, Machine, Report},
    ui::{
        meter::{HISTORY_TICKS, Meter},
        theme,
    },
    units::short_count,
};

fn still(id: &str, height: f32) -> Plot<'static> {
    let plot = Plot::new(id.to_owned()).height(height).show_x(false).show_y(false);
    plot.grid_spacing(4.0..=600.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .y_axis_min_width(30.0)
}

/// The plots that span decades hold logarithms, with a grid line at each power of ten.
fn decades(input: GridInput) -> Vec<GridMark> {
    let powers = input.bounds.0.ceil() as i32..=input.bounds.1.floor() as i32;
    powers.map(|power| GridMark { value: power.into(), step_size: 3.0 }).collect()
}

fn power_of_ten(mark: GridMark) -> String {
    format!("{:.*}", (-mark.value).max(0.0) as usize, libm::exp10(mark.value))
}

fn label(text: &str, at: [f64; 2], anchor: egui::Align2) -> Text {
    Text::new("", PlotPoint::from(at), RichText::new(format!(" {text} ")).size(11.0))
        .color(theme::INK)
        .anchor(anchor)
}

pub(super) fn tick_times(ui: &mut Ui, meter: &Meter) {
    let first = HISTORY_TICKS - meter.history.len();
    let point =
        |index: usize| [(first + index) as f64, libm::log10(meter.history[index].ms.max(1e-3))];
    let heights = || (0..meter.history.len()).map(|index| point(index)[1]);
    let (low, high) =
        (heights().fold(-1.0, f64::min).floor() - 0.2, heights().fold(1.0, f64::max).ceil() + 0.6);
    let plot = still("ticks", 140.0).show_axes([false, true]).show_grid([false, true]);
    let plot = plot.y_grid_spacer(decades).y_axis_formatter(|mark, _| power_of_ten(mark));
    plot.show(ui, |plot| {
        plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
            [0.0, low],
            [HISTORY_TICKS as f64, high],
        ));
        let indices: Vec<usize> = (0..meter.history.len()).collect();
        for (nth, run) in
            indices.chunk_by(|_, &next| meter.history[next].switch.is_none()).enumerate()
        {
            let (sample, x) = (meter.history[run[0]], point(run[0])[0]);
            let points: Vec<_> = run.iter().map(|&index| point(index)).collect();
            plot.line(Line::new("", points).color(theme::mode_color(sample.variant.mode)));
            if let Some(name) = sample.switch {
                plot.vline(VLine::new("", x).color(theme::DIM).style(LineStyle::dashed_dense()));
                let near_edge = x > HISTORY_TICKS as f64 * 0.8;
                let anchor =
                    if near_edge { egui::Align2::RIGHT_TOP } else { egui::Align2::LEFT_TOP };
                plot.text(label(name, [x, high - (nth % 2) as f64 * (high - low) / 10.0], anchor));
            }
        }
    });
}

pub(super) fn colony(ui: &mut Ui, meter: &Meter) {
    let peak = meter.colony.iter().map(|&(spores, _)| spores).max().unwrap_or(0).max(1) as f64;
    let line = |height: &dyn Fn(&(usize, f32)) -> f64| -> Vec<[f64; 2]> {
        let ticks = meter.colony.iter().enumerate().step_by(6);
        ticks.map(|(tick, it)| [tick as f64 / f64::from(TICKS_PER_SECOND), height(it)]).collect()
    };
    let plot = still("colony", 150.0).include_y(0.0).include_x(20.0);
    let plot = plot.y_axis_formatter(|mark, _| short_count(mark.value as usize));
    plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(ui, |plot| {
        plot.line(Line::new("", line(&|it| f64::from(it.1) * peak)).color(theme::AMBER));
        plot.line(Line::new("", line(&|it| it.0 as f64)).color(theme::GREEN).width(2.0));
    });
}

pub(super) fn scaling(ui: &mut Ui, report: &Report, machine: &Machine) {
    let series = measure::series(report);
    let color = |layout| {
        let [red, green, blue] = measure::series_color(layout);
        Color32::from_rgb(red, green, blue)
    };
    let plot = still("scaling", 170.0).x_grid_spacer(decades).y_grid_spacer(decades);
    let plot =
        plot.x_axis_formatter(|mark, _| short_count(libm::exp10(mark.value).round() as usize));
    let plot = plot.include_x(2.9).include_x(7.2).include_y(-1.1).include_y(1.5);
    plot.y_axis_formatter(|mark, _| power_of_ten(mark)).show(ui, |plot| {
        for cache in &machine.caches {
            let x = libm::log10(cache.hot_rows());
            plot.vline(VLine::new("", x).color(theme::DIM).style(LineStyle::dashed_dense()));
            plot.text(label(&cache.label(), [x, -1.1], egui::Align2::LEFT_BOTTOM));
        }
        for (layout, points) in &series {
            let points: Vec<_> = points.iter().map(|&(x, y)| [x, y].map(libm::log10)).collect();
            plot.line(Line::new("", points).color(color(*layout)).width(2.0));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for &(layout, _) in &series {
            ui.label(RichText::new(layout.name()).small().color(color(layout)));
        }
    });
}
