//! Charts as an SVG file.

use std::error::Error;

use clap::ValueEnum;
use plotters::{
    coord::Shift,
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::Chart;

const SIZE: (u32, u32) = (1_100, 580);
/// Left, top, right and bottom of the plot. The legend is beside it, where it covers no line.
const PLOT: [i32; 4] = [70, 100, 770, 510];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
}

/// One under another.
pub(crate) fn svg(charts: &[Chart], theme: Theme) -> Result<String, Box<dyn Error>> {
    if charts.iter().flat_map(|chart| &chart.series).all(|it| it.points.is_empty()) {
        return Err("nothing was measured".into());
    }
    let mut text = String::new();
    let root = SVGBackend::with_string(&mut text, (SIZE.0, SIZE.1 * charts.len() as u32));
    let root = root.into_drawing_area();
    for (area, chart) in root.split_evenly((charts.len(), 1)).iter().zip(charts) {
        draw(area, chart, theme)?;
    }
    root.present()?;
    drop(root);
    Ok(text)
}

fn draw(
    area: &DrawingArea<SVGBackend, Shift>,
    chart: &Chart,
    theme: Theme,
) -> Result<(), Box<dyn Error>> {
    let (ink, faint, paper, shade) = match theme {
        Theme::Dark => (RGBColor(205, 215, 232), RGBColor(38, 46, 64), RGBColor(11, 14, 22), 1.0),
        Theme::Light => (RGBColor(20, 24, 34), RGBColor(220, 224, 232), WHITE, 0.68),
    };
    let write = |text: &str, at: (i32, i32), size: u32, side: HPos| {
        let style = ("sans-serif", size).into_font().color(&ink).pos(Pos::new(side, VPos::Center));
        area.draw_text(text, &style, at)
    };
    let ([left, top, right, bottom], y_axis) = (PLOT, chart.y());
    let across = |share: f64| left + (share * f64::from(right - left)) as i32;
    let up = |y: f64| bottom - (y_axis.share(y) * f64::from(bottom - top)) as i32;

    area.fill(&paper)?;
    write(&chart.title, (left, 24), 26, HPos::Left)?;
    write(&chart.note, (left, 52), 17, HPos::Left)?;
    write(&y_axis.label, (left, top - 16), 18, HPos::Left)?;
    write(&chart.x.label, (across(0.5), bottom + 46), 18, HPos::Center)?;
    for (y, text) in &y_axis.ticks {
        area.draw(&PathElement::new([(left, up(*y)), (right, up(*y))], faint))?;
        write(text, (left - 8, up(*y)), 18, HPos::Right)?;
    }
    for (x, text) in &chart.x.ticks {
        let x = across(chart.x.share(*x));
        area.draw(&PathElement::new([(x, top), (x, bottom)], faint))?;
        write(text, (x, bottom + 16), 18, HPos::Center)?;
    }
    for (nth, (share, name)) in (0..).zip(chart.placed_marks()) {
        area.draw(&PathElement::new(
            [(across(share), top), (across(share), bottom)],
            ink.mix(0.5),
        ))?;
        write(name, (across(share) + 5, top + 12 + nth % 2 * 18), 17, HPos::Left)?;
    }
    let spacing = ((bottom + 40 - top) / chart.series.len().max(1) as i32).min(24);
    for (nth, series) in (0..).zip(&chart.series) {
        let [red, green, blue] = series.color.map(|it| (f32::from(it) * shade) as u8);
        let stroke = RGBColor(red, green, blue).filled().stroke_width(2);
        let points: Vec<_> =
            series.points.iter().map(|&(x, y)| (across(chart.x.share(x)), up(y))).collect();
        points.iter().try_for_each(|&at| area.draw(&Circle::new(at, 2, stroke)))?;
        let row = top + spacing * nth;
        for line in [points, vec![(right + 24, row), (right + 60, row)]] {
            match series.dash() {
                Some(dash) => area.draw(&DashedPathElement::new(line, dash as u32, 4, stroke))?,
                None => area.draw(&PathElement::new(line, stroke))?,
            }
        }
        write(&series.name, (right + 68, row), 16, HPos::Left)?;
    }
    Ok(())
}
