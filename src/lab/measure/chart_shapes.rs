//! Lays a chart out as plain shapes, which egui or an SVG file then only has to draw.

use bevy::math::{Rect, Vec2};

use super::{Axis, Chart};

/// The marks' names take up to this many lines above the plot, where no curve can cross them.
const NAME_LINES: usize = 2;
/// About how wide a letter is, as a share of the font's size.
const LETTER_WIDTH: f32 = 0.52;

/// The role of a shape, from which each theme chooses its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Grid,
    Dim,
    Text,
    Series([u8; 3]),
}

/// A shape in screen coordinates, with y down.
#[derive(Debug)]
pub(crate) enum ChartShape {
    /// `dash` is the length of its dashes.
    Line {
        points: Vec<Vec2>,
        width: f32,
        dash: Option<f32>,
    },
    Dot {
        center: Vec2,
        radius: f32,
    },
    /// `at` is halfway up the text, and `anchor` of the way along it: 0, 0.5 or 1.
    Text {
        at: Vec2,
        anchor: f32,
        text: String,
    },
}

impl Chart {
    /// The part of `area` that is inside the axes, with labels in a font of this `size`.
    pub fn plot_area(&self, area: Rect, size: f32) -> Rect {
        let has_ticks = f32::from(self.x.ticks.iter().any(|(_, text)| !text.is_empty()));
        let below = 0.6 + 0.8 * has_ticks + 1.3 * f32::from(!self.x.label.is_empty());
        // A chart with an axis of its own is live, and its marks come and go.
        let above =
            if self.marks.is_empty() && self.y.is_none() { 0.6 } else { NAME_LINES as f32 + 0.3 };
        let margins = [Vec2::new(3.0, above), Vec2::new(2.0 * has_ticks, below)];
        Rect { min: area.min + margins[0] * size, max: area.max - margins[1] * size }
    }

    /// The grid, the axes' labels, the marks and the series. The title and the legend are the caller's.
    pub fn shapes(&self, area: Rect, size: f32) -> Vec<(Ink, ChartShape)> {
        let (plot, y_axis) = (self.plot_area(area, size), self.y_axis());
        let across = |x: f64| plot.min.x + self.x.share(x) as f32 * plot.width();
        let up = |y: f64| plot.max.y - y_axis.share(y) as f32 * plot.height();
        let line = |from: [f32; 2], to: [f32; 2], dash| ChartShape::Line {
            points: vec![from.into(), to.into()],
            width: 1.0,
            dash,
        };
        let upright = |x: f32, dash| line([x, plot.min.y], [x, plot.max.y], dash);
        let text = |x: f32, y: f32, anchor: f32, text: &str| ChartShape::Text {
            at: Vec2::new(x, y),
            anchor,
            text: text.to_owned(),
        };

        let mut shapes = Vec::new();
        for (x, name) in thinned(&self.x, plot.width() / (size * 3.8)) {
            shapes.push((Ink::Grid, upright(across(x), None)));
            shapes.push((Ink::Dim, text(across(x), plot.max.y + 0.8 * size, 0.5, name)));
        }
        for (y, name) in thinned(&y_axis, plot.height() / (size * 1.4)) {
            shapes.push((Ink::Grid, line([plot.min.x, up(y)], [plot.max.x, up(y)], None)));
            shapes.push((Ink::Dim, text(plot.min.x - 0.4 * size, up(y), 1.0, name)));
        }
        shapes.push((Ink::Dim, text(plot.center().x, area.max.y - 0.6 * size, 0.5, &self.x.label)));
        for series in &self.series {
            let ink = Ink::Series(series.color);
            let points =
                Vec::from_iter(series.points.iter().map(|it| Vec2::new(across(it.0), up(it.1))));
            let dots = points.iter().filter(|_| series.has_dots);
            shapes
                .extend(dots.map(|&center| (ink, ChartShape::Dot { center, radius: size / 5.0 })));
            shapes.push((ink, ChartShape::Line { points, width: size / 8.0, dash: series.dash() }));
        }
        // From the right, so that where names would overlap, it is the earlier one that gives way.
        let mut free_until = [plot.max.x; NAME_LINES];
        for (x, name) in
            self.marks.iter().rev().filter(|it| (0.0..=1.0).contains(&self.x.share(it.0)))
        {
            shapes.push((Ink::Dim, upright(across(*x), Some(4.0))));
            let width = (name.chars().count() + 1) as f32 * LETTER_WIDTH * size;
            let left = (across(*x) - width / 2.0).min(plot.max.x - width).max(area.min.x);
            if let Some(nth) = free_until.iter().position(|&until| left + width <= until + 0.01) {
                free_until[nth] = left;
                shapes.push((
                    Ink::Text,
                    text(left, plot.min.y - (nth as f32 + 0.7) * size, 0.0, name),
                ));
            }
        }
        shapes
    }
}

/// The ticks that have a text, thinned out evenly if there is `room` for fewer.
fn thinned(axis: &Axis, room: f32) -> impl Iterator<Item = (f64, &str)> {
    let named = axis.ticks.iter().filter(|(_, text)| !text.is_empty());
    let step = (named.clone().count() as f32 / room).ceil().max(1.0) as usize;
    named.step_by(step).map(|(value, text)| (*value, text.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::measure::Series;

    #[test]
    fn a_series_spans_the_plot_and_the_names_of_close_marks_do_not_overlap() {
        let chart = Chart {
            x: Axis::up_to(10.0, |it| it.to_string()),
            y: Some(Axis::up_to(40.0, |it| it.to_string())),
            series: vec![Series::new("", 0, vec![(0.0, 0.0), (10.0, 40.0)])],
            marks: vec![(9.8, "earlier".into()), (9.9, "later".into()), (11.0, "outside".into())],
            ..Chart::default()
        };
        let area = Rect::new(0.0, 0.0, 400.0, 200.0);
        let (plot, mut names) = (chart.plot_area(area, 10.0), Vec::new());
        let mut line = Vec::new();
        for shape in chart.shapes(area, 10.0) {
            match shape {
                (Ink::Series(_), ChartShape::Line { points, .. }) => line = points,
                (Ink::Text, ChartShape::Text { at, text, .. }) => names.push((text, at.y.round())),
                _ => {}
            }
        }
        assert_eq!(line, [Vec2::new(plot.min.x, plot.max.y), Vec2::new(plot.max.x, plot.min.y)]);
        assert_eq!(names, [("later".to_owned(), 16.0), ("earlier".to_owned(), 6.0)]);
        assert!(plot.min.y > 16.0 + 5.0);
    }
}
