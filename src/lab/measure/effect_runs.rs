//! Running the experiments on locality, and charting what they gave.

use super::{Axis, Cancelled, Chart, Machine, Progress, Series};
use crate::lab::{
    cache_model::LINE_BYTES,
    effects::{self, Effect, Point},
};

const MOST_TICKS: usize = 9;

/// Each of `runs` is an effect and a setting of its control.
pub(crate) async fn run_effects(
    runs: &[(Effect, usize)],
    progress: &Progress,
) -> Result<(), Cancelled> {
    for (nth, &(effect, setting)) in runs.iter().enumerate() {
        if nth == 0 {
            progress.expect(runs.len() as u64);
        }
        progress.step(0).await?;
        progress.announce(effect.name().to_owned());
        let points = effects::measure(effect, setting);
        progress.add_to_report(|report| report.effects.extend(points));
        progress.advance(1)?;
    }
    Ok(())
}

/// Charts the `points` of `effect`, and ignores those of other effects.
pub(crate) fn effect_chart(effect: Effect, points: &[Point], machine: &Machine) -> Chart {
    let (control, settings) = (effect.control(), effect.settings());
    let line = |(nth, &variant): (usize, &&str)| {
        let points = points.iter().filter(|it| (it.effect, it.variant) == (effect, variant));
        let points = points.map(|it| (it.setting as f64, it.ns_per_item));
        Series::new(variant, [0, 3, 2, 4][nth % 4], points.collect())
    };
    let last = settings[settings.len() - 1];
    // The last setting always has a tick, in place of the one before it if that is too near.
    let step = settings.len().div_ceil(MOST_TICKS);
    let ticks = settings[..settings.len() - step].iter().step_by(step).chain([&last]);
    let sizes = machine
        .caches
        .iter()
        .map(|it| (it.bytes, it.label()))
        .chain([(LINE_BYTES, "a cache line".to_owned())]);
    let marks = sizes.filter_map(|(bytes, name)| Some((effect.cache_mark(bytes)?, name))).collect();
    Chart {
        title: effect.title().to_owned(),
        note: format!("On {}, {} cores", machine.cpu, machine.cores),
        x: Axis {
            label: control.label.to_owned(),
            ticks: ticks.map(|&it| (it as f64, (control.print)(it))).collect(),
            is_logarithmic: control.logarithmic,
        },
        y_label: "ns per bullet".to_owned(),
        y: None,
        series: effect.variants().iter().enumerate().map(line).collect(),
        marks,
    }
}
