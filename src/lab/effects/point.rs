//! Measuring one setting of an experiment.

use serde::Serialize;

use super::{definition::Definition, effect::Effect, race::Finish};
use crate::lab::spread::Spread;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Point {
    pub effect: Effect,
    pub variant: &'static str,
    pub setting: usize,
    /// The setting as a size: the same for its variants, and different for every other setting.
    pub bytes: usize,
    /// The median time for one bullet.
    pub ns_per_item: f64,
    /// Sixteen hexadecimal digits, since JSON's readers round large numbers.
    pub checksum: String,
    /// The quartiles of `ns_per_item`.
    pub low_ns: f64,
    pub high_ns: f64,
}

impl Point {
    pub fn spread(&self) -> Spread {
        Spread { low: self.low_ns, median: self.ns_per_item, high: self.high_ns }
    }
}

/// Measures each variant, at whichever of [`Effect::settings`] is nearest to `setting`.
pub(crate) fn measure(effect: Effect, setting: usize) -> Vec<Point> {
    let Definition { settings, variants, bytes_per_unit, run, .. } = *effect.definition();
    let nearest = settings.iter().copied().min_by_key(|it| it.abs_diff(setting));
    let setting = nearest.unwrap_or(setting);
    let point = |(&variant, finish): (_, Finish)| Point {
        effect,
        variant,
        setting,
        bytes: setting * bytes_per_unit,
        ns_per_item: finish.ns_per_item.median,
        low_ns: finish.ns_per_item.low,
        high_ns: finish.ns_per_item.high,
        checksum: format!("{:016x}", finish.checksum),
    };
    variants.iter().zip(run(setting)).map(point).collect()
}

/// Whether any two loops that should have done the same work did not.
pub(crate) fn checksums_differ(points: &[Point]) -> bool {
    let mut rivals = points.chunk_by(|a, b| (a.effect, a.setting) == (b.effect, b.setting));
    rivals.any(|rivals| rivals.iter().any(|it| it.checksum != rivals[0].checksum))
}
