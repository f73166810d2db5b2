//! Nanoseconds a bullet against the bytes that a tick touches, with a line for each variant.

use super::{Axis, Chart, Machine, Outcome, Report, Series};
use crate::units::binary_size;

/// The words that name a result's variant.
fn parts(it: &Outcome) -> [String; 5] {
    let threads =
        if it.threads == 1 { "1 thread".to_owned() } else { format!("{} threads", it.threads) };
    [
        it.layout.name().into(),
        it.mode.to_string(),
        it.removal.to_string(),
        it.kernel.into(),
        threads,
    ]
}

pub(crate) fn scaling_chart(report: &Report, machine: &Machine) -> Chart {
    let mut firsts: Vec<&Outcome> = Vec::new();
    for result in &report.results {
        if firsts.iter().all(|it| parts(it) != parts(result)) {
            firsts.push(result);
        }
    }
    firsts.sort_by_key(|it| it.layout as usize);
    let varies = |part: usize| firsts.iter().any(|it| parts(it)[part] != parts(firsts[0])[part]);
    let named = |it: &Outcome, in_legend: bool| {
        let wanted =
            (0..).zip(parts(it)).filter(|&(part, _)| (part == 0 || varies(part)) == in_legend);
        wanted.map(|(_, text)| text).collect::<Vec<_>>().join(", ")
    };
    let line = |(nth, &first): (usize, &&Outcome)| {
        let results = report.results.iter().filter(|it| parts(it) == parts(first));
        let mut points: Vec<_> = results
            .map(|it| (it.bullets as f64 * it.layout.touched_bytes(), it.ns_per_bullet))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let alike = firsts[..nth].iter().filter(|it| it.layout == first.layout).count();
        let (color, dashes) =
            if varies(0) { (first.layout as usize, alike) } else { (nth, nth / 10) };
        Series { dashes, ..Series::new(named(first, true), color, points) }
    };
    let mut series: Vec<_> = firsts.iter().enumerate().map(line).collect();
    if !report.floor.is_empty() {
        let floor = Series::new("the floor: x += vx alone", 0, report.floor.clone());
        series.push(Series { color: [150, 164, 190], ..floor });
    }
    let bytes = series.iter().flat_map(|it| &it.points).map(|point| point.0);
    let steps = (1..18).map(|power| (1_u64 << (2 * power)) as f64);
    let shared = firsts.first().map(|it| named(it, false)).unwrap_or_default();
    Chart {
        title: format!("One tick on {}, {} cores", machine.cpu, machine.cores),
        note: if shared.is_empty() { shared } else { format!("Every line: {shared}") },
        x: Axis::around(
            "bytes that moving the bullets touches",
            bytes.chain(series.is_empty().then_some([2e4, 2e8]).into_iter().flatten()),
            steps,
            |it| binary_size(it as usize),
        ),
        y_label: "ns per bullet".to_owned(),
        y: None,
        marks: machine.caches.iter().map(|it| (it.bytes as f64, it.label())).collect(),
        series,
    }
}
