//! What the trials of one run gave.

use std::fmt;

use serde::Serialize;

use super::RandomAccess;
use crate::{
    bullets::{Mode, Removal, Sorting},
    hash::StateHash,
    lab::{Layout, Ratio, Scene, Spread, effects::Point},
    units::short_count,
};

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Report {
    pub results: Vec<Outcome>,
    pub skipped: Vec<Skipped>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Point>,
    /// The floor's nanoseconds a bullet, against the bytes that it touches.
    #[serde(skip)]
    pub floor: Vec<(f64, f64)>,
    #[serde(skip)]
    pub random_access: Option<RandomAccess>,
    /// A puzzle's starting arrangement against the student's.
    #[serde(skip)]
    pub puzzle: Option<Ratio>,
    /// Whether other work kept a second thread from running beside the first.
    #[serde(skip)]
    pub had_no_free_core: bool,
}

impl Report {
    /// Two results that simulated the same thing and did not reach the same state.
    pub fn disagreement(&self) -> Option<(&Outcome, &Outcome)> {
        self.results.iter().find_map(|result| {
            let first = self.results.iter().find(|other| other.bullets == result.bullets)?;
            (first.state_hash != result.state_hash).then_some((first, result))
        })
    }

    /// The fastest of the results that `wanted` accepts.
    pub fn best(&self, wanted: impl Fn(&Outcome) -> bool) -> Option<&Outcome> {
        let accepted = self.results.iter().filter(|result| wanted(result));
        accepted.min_by(|a, b| a.ns_per_bullet.total_cmp(&b.ns_per_bullet))
    }
}

/// The fields are those of `bench --format json`, so renaming one breaks scripts.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Outcome {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
    pub kernel: &'static str,
    /// The most threads that were allowed. Immediate mode and small counts use one regardless.
    pub threads: usize,
    pub bullets: usize,
    pub churn_percent: f32,
    pub ns_per_bullet: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub cleanup_ms: f64,
    pub bytes_per_bullet: f64,
    pub state_hash: StateHash,
    pub floor_ns_per_bullet: f64,
    /// The time of a bare `copy_within` over every column of this many rows, on one thread.
    pub copy_within_ms: f64,
    pub scene: Scene,
    /// It is `None` wherever no table asks to be sorted.
    pub sorting: Sorting,
    pub max_ms: f64,
    /// For the crowd: the median tick of a storm of as many bullets, in the default mode.
    pub storm_ms: Option<f64>,
    /// The quartiles of `median_ms`.
    pub low_ms: f64,
    pub high_ms: f64,
}

impl Outcome {
    pub fn spread(&self) -> Spread {
        Spread { low: self.low_ms, median: self.median_ms, high: self.high_ms }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Skipped {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
    pub bullets: usize,
    pub reason: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layout, mode, removal, bullets, reason } = self;
        write!(
            out,
            "Skipped {} {mode} {removal} at {}: {reason}",
            layout.name(),
            short_count(*bullets)
        )
    }
}

/// A header and a line for each row, or nothing if there are no rows.
pub(crate) fn csv(rows: &[impl serde::Serialize]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}
