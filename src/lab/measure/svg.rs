//! Charts as an SVG file.

use std::error::Error;

use bevy::math::{Rect, Vec2};
use clap::ValueEnum;
use plotters::{
    coord::Shift,
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{Chart, ChartShape, Ink};

const SIZE: (u32, u32) = (1_100, 580);
/// The plot and its axes. The legend is beside it, where it covers no line.
const AREA: Rect = Rect { min: Vec2::new(16.0, 92.0), max: Vec2::new(806.0, 566.0) };
const FONT_SIZE: f32 = 18.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
}

/// Draws `charts` one under another.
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
    let color = |role: Ink| match role {
        Ink::Grid => faint,
        Ink::Dim | Ink::Text => ink,
        Ink::Series(color) => {
            let [red, green, blue] = color.map(|it| (f32::from(it) * shade) as u8);
            RGBColor(red, green, blue)
        }
    };
    let pixel = |at: Vec2| (at.x as i32, at.y as i32);
    let write = |text: &str, at: Vec2, size: f32, side: HPos| {
        let style = ("sans-serif", size).into_font().color(&ink).pos(Pos::new(side, VPos::Center));
        area.draw_text(text, &style, pixel(at))
    };
    let line = |role: Ink, points: &[Vec2], width: f32, dash: Option<f32>| {
        let points: Vec<_> = points.iter().copied().map(pixel).collect();
        let stroke = color(role).stroke_width(width as u32);
        match dash {
            Some(dash) => area.draw(&DashedPathElement::new(points, dash as u32, 4, stroke)),
            None => area.draw(&PathElement::new(points, stroke)),
        }
    };

    let plot = chart.plot_area(AREA, FONT_SIZE);
    area.fill(&paper)?;
    write(&chart.title, plot.min.with_y(24.0), 26.0, HPos::Left)?;
    write(&chart.note, plot.min.with_y(52.0), 17.0, HPos::Left)?;
    write(&chart.y_label, plot.min.with_y(84.0), FONT_SIZE, HPos::Left)?;
    for (role, shape) in chart.shapes(AREA, FONT_SIZE) {
        match shape {
            ChartShape::Line { points, width, dash } => line(role, &points, width, dash)?,
            ChartShape::Dot { center, radius } => {
                area.draw(&Circle::new(pixel(center), radius as i32, color(role).filled()))?;
            }
            ChartShape::Text { at, anchor, text } => {
                let side = [HPos::Left, HPos::Center, HPos::Right][(2.0 * anchor) as usize];
                write(&text, at, FONT_SIZE, side)?;
            }
        }
    }
    let spacing = ((plot.height() + 40.0) / chart.series.len() as f32).min(24.0);
    for (nth, series) in chart.series.iter().enumerate() {
        let at = |right: f32| Vec2::new(plot.max.x + right, plot.min.y + spacing * nth as f32);
        line(Ink::Series(series.color), &[at(24.0), at(60.0)], 2.0, series.dash())?;
        write(&series.name, at(68.0), 16.0, HPos::Left)?;
    }
    Ok(())
}
