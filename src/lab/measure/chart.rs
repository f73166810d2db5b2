//! The scaling chart: nanoseconds a bullet against the count, a line for each layout.

use std::error::Error;

use clap::ValueEnum;
use plotters::prelude::*;

use super::{Machine, Report};
use crate::{lab::Layout, units::short_count};

/// For each layout in the report, its best nanoseconds a bullet at each count, counts rising.
pub(crate) fn series(report: &Report) -> Vec<(Layout, Vec<(f64, f64)>)> {
    let mut counts: Vec<usize> = report.results.iter().map(|result| result.bullets).collect();
    counts.sort_unstable();
    counts.dedup();
    let line = |&layout: &Layout| {
        let best = |&count: &usize| report.best(|it| (it.layout, it.bullets) == (layout, count));
        let points = counts.iter().filter_map(best).map(|it| (it.bullets as f64, it.ns_per_bullet));
        (layout, points.collect::<Vec<_>>())
    };
    Layout::value_variants().iter().map(line).filter(|(_, points)| !points.is_empty()).collect()
}

pub(crate) fn series_color(layout: Layout) -> [u8; 3] {
    match layout {
        Layout::Columns => [39, 220, 255],
        Layout::PackedRows => [47, 232, 138],
        Layout::Rows => [255, 200, 61],
        Layout::Boxed => [255, 90, 105],
        Layout::Entities => [170, 125, 255],
        Layout::Hecs => [255, 140, 210],
        Layout::Sprites => [230, 240, 255],
    }
}

pub(crate) fn scaling_svg(
    report: &Report,
    machine: &Machine,
    note: &str,
) -> Result<String, Box<dyn Error>> {
    let series = series(report);
    let points = || series.iter().flat_map(|(_, points)| points.iter().copied());
    let span = |values: Vec<f64>| {
        let (least, most) =
            (values.iter().copied().reduce(f64::min)?, values.into_iter().reduce(f64::max)?);
        Some(least / 1.4..most * 1.4)
    };
    let counts = span(points().map(|point| point.0).collect()).ok_or("nothing was measured")?;
    let costs = span(points().map(|point| point.1).collect()).ok_or("nothing was measured")?;
    // Room for the legend, which goes where the lines are lowest.
    let costs = costs.start..costs.end * 1.6;
    let decades = [0.1, 1.0, 10.0, 100.0, 1e3].into_iter();
    let marks =
        decades.flat_map(|it| [it, it * 2.0, it * 5.0]).filter(|it| costs.contains(it)).collect();

    let (ink, faint, paper) = (RGBColor(205, 215, 232), RGBColor(38, 46, 64), RGBColor(11, 14, 22));
    let font = |size: u32| ("sans-serif", size).into_font().color(&ink);

    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (900, 520)).into_drawing_area();
    root.fill(&paper)?;
    let title =
        format!("One tick on {}, {} cores, {}{note}", machine.cpu, machine.cores, machine.simd);
    let mut chart = ChartBuilder::on(&root)
        .caption(title, font(22))
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(64)
        .build_cartesian_2d(
            counts.clone().log_scale(),
            costs.clone().log_scale().with_key_points(marks),
        )?;
    chart
        .configure_mesh()
        .x_desc("bullets (a cache's mark is where the hot columns fill it)")
        .y_desc("ns per bullet")
        .x_label_formatter(&|&count| short_count(count.round() as usize))
        .y_label_formatter(&|cost| format!("{cost:.1}"))
        .label_style(font(16))
        .bold_line_style(faint)
        .light_line_style(TRANSPARENT)
        .axis_style(faint)
        .draw()?;
    for cache in machine.caches.iter().filter(|cache| counts.contains(&cache.hot_rows())) {
        let (foot, head) = ((cache.hot_rows(), costs.start), (cache.hot_rows(), costs.end));
        chart.draw_series(LineSeries::new([foot, head], ink.mix(0.45)))?;
        let label = EmptyElement::at(foot) + Text::new(cache.label(), (5, -18), font(15));
        chart.draw_series([label])?;
    }
    for (layout, points) in series {
        let [red, green, blue] = series_color(layout);
        let stroke = RGBColor(red, green, blue).filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points, stroke).point_size(3))?
            .label(layout.name())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], stroke));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperMiddle)
        .background_style(paper.mix(0.85))
        .label_font(font(16))
        .draw()?;
    root.present()?;
    drop((chart, root));
    Ok(svg)
}
