//! The panel's plots.

use bevy_egui::egui::{self, Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, PlotPoint, Text, VLine};

use super::widgets;
use crate::{
    bullets::TICKS_PER_SECOND,
    lab::measure::{Axis, Chart},
    ui::{
        meter::{HISTORY_TICKS, Meter},
        theme,
    },
    units::{short_count, three_figures},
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

fn label(text: &str, top_left: [f64; 2], size: f32) -> Text {
    Text::new("", PlotPoint::from(top_left), RichText::new(format!(" {text} ")).size(size))
        .color(theme::INK)
        .anchor(egui::Align2::LEFT_TOP)
}

/// Lines of labels over the plot of tick time.
const LABEL_LINES: usize = 3;

pub(super) fn tick_times(ui: &mut Ui, meter: &Meter, height: f32) {
    widgets::heading(ui, "Tick time, ms");
    let first = HISTORY_TICKS - meter.history.len();
    let point =
        |index: usize| [(first + index) as f64, libm::log10(meter.history[index].ms.max(1e-3))];
    let heights = || (0..meter.history.len()).map(|index| point(index)[1]);
    let (low, high) =
        (heights().fold(-1.0, f64::min).floor() - 0.2, heights().fold(1.0, f64::max).ceil());
    let line_height = (high - low) * 13.0 / f64::from(height - 13.0 * LABEL_LINES as f32 / 2.0);
    let top = high + line_height * LABEL_LINES as f64 / 2.0;
    let per_point = HISTORY_TICKS as f64 / f64::from(ui.available_width() - 34.0);
    let plot = still("ticks", height).show_axes([false, true]).show_grid([false, true]);
    let plot = plot.y_grid_spacer(decades).y_axis_formatter(|mark, _| power_of_ten(mark));
    plot.show(ui, |plot| {
        plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
            [0.0, low],
            [HISTORY_TICKS as f64, top],
        ));
        let indices: Vec<usize> = (0..meter.history.len()).collect();
        // From the newest back, so that it is the older label that gives way.
        let mut free_until = [HISTORY_TICKS as f64; LABEL_LINES];
        for run in indices.chunk_by(|_, &next| meter.history[next].mark.is_none()).rev() {
            let (sample, x) = (&meter.history[run[0]], point(run[0])[0]);
            let points: Vec<_> = run.iter().map(|&index| point(index)).collect();
            plot.line(Line::new("", points).color(theme::mode_color(sample.variant.mode)));
            let Some(name) = &sample.mark else { continue };
            plot.vline(VLine::new("", x).color(theme::DIM).style(LineStyle::dashed_dense()));
            let width = (name.chars().count() as f64 * 5.8 + 8.0) * per_point;
            let left = x.min(HISTORY_TICKS as f64 - width);
            if let Some(line) = free_until.iter().position(|&until| left + width <= until + 0.01) {
                free_until[line] = left;
                plot.text(label(name, [left, top - line as f64 * line_height], 11.0));
            }
        }
    });
    if let Some((despawned, ms)) = meter.shockwave {
        let (rows, ms) = (short_count(despawned as usize), three_figures(ms));
        ui.label(theme::note(format!("The last shockwave despawned {rows} in a tick of {ms} ms.")));
    }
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

/// In the type of `ui`, so that it is large on a slide. `cursor` is an x to point out.
pub(super) fn chart(ui: &mut Ui, chart: &Chart, height: f32, cursor: Option<f64>) {
    let size = egui::TextStyle::Small.resolve(ui.style()).size;
    let (x, y) = (&chart.x, chart.y());
    let color = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::note(format!("{}:", y.label)));
        for series in &chart.series {
            ui.label(RichText::new(&series.name).small().color(color(series.color)));
        }
    });
    let room = [ui.available_width() / (size * 4.2), height / (size * 1.7)];
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
    let frame = egui::Rect::from_min_max(
        area.min + egui::vec2(2.6, 0.5) * size,
        area.max - egui::vec2(2.0, 2.7) * size,
    );
    let at = |across: f64, up: f64| frame.lerp_inside(egui::vec2(across as f32, 1.0 - up as f32));
    let painter = ui.painter();
    let write = |at, anchor, text: &str, color| {
        painter.text(at, anchor, text, egui::FontId::proportional(size), color)
    };
    let thinned = |axis: &Axis, room: f32| {
        let step = (axis.ticks.len() as f32 / room).ceil().max(1.0) as usize;
        axis.ticks
            .iter()
            .step_by(step)
            .map(|(value, text)| (axis.share(*value), text.clone()))
            .collect::<Vec<_>>()
    };
    for (share, text) in thinned(x, room[0]) {
        painter.line_segment([at(share, 0.0), at(share, 1.0)], (1.0, theme::RAISED));
        write(at(share, 0.0) + egui::vec2(0.0, 3.0), egui::Align2::CENTER_TOP, &text, theme::DIM);
    }
    for (share, text) in thinned(&y, room[1]) {
        painter.line_segment([at(0.0, share), at(1.0, share)], (1.0, theme::RAISED));
        write(at(0.0, share) - egui::vec2(6.0, 0.0), egui::Align2::RIGHT_CENTER, &text, theme::DIM);
    }
    write(area.center_bottom(), egui::Align2::CENTER_BOTTOM, &x.label, theme::DIM);
    for (nth, (share, name)) in chart.placed_marks().enumerate() {
        painter.extend(egui::Shape::dashed_line(
            &[at(share, 0.0), at(share, 1.0)],
            (1.0, theme::DIM),
            4.0,
            4.0,
        ));
        write(
            at(share, 0.0) - egui::vec2(4.0, (nth % 2) as f32 * size),
            egui::Align2::RIGHT_BOTTOM,
            name,
            theme::INK,
        );
    }
    if let Some(share) = cursor.map(|it| x.share(it)) {
        painter.line_segment([at(share, 0.0), at(share, 1.0)], (3.0, theme::LIT));
    }
    for series in &chart.series {
        let points: Vec<_> =
            series.points.iter().map(|it| at(x.share(it.0), y.share(it.1))).collect();
        points
            .iter()
            .for_each(|&point| _ = painter.circle_filled(point, size / 5.0, color(series.color)));
        painter.line(points, (size / 7.0, color(series.color)));
    }
}
