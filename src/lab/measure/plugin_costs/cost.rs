//! The result of one case.

use serde::Serialize;

use crate::{hash::StateHash, lab::timing::percentile};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PluginCost {
    pub case: String,
    pub median_ms: f64,
    /// The case that it is to be compared with.
    pub against: Option<String>,
    pub ratio: Option<f64>,
    /// Cases that do the same work have the same hash.
    pub state_hash: StateHash,
    pub hits_per_tick: usize,
    /// Whether `state_hash` must be that of `against`.
    #[serde(skip)]
    pub is_same_work: bool,
}

impl PluginCost {
    pub(super) fn new(case: String, laps: &mut [f64], state_hash: StateHash) -> Self {
        let median_ms = percentile(laps, 0.5) * 1e3;
        Self {
            case,
            median_ms,
            against: None,
            ratio: None,
            state_hash,
            hits_per_tick: 0,
            is_same_work: false,
        }
    }

    pub(super) fn against(self, other: &Self, is_same_work: bool) -> Self {
        let (against, ratio) = (Some(other.case.clone()), Some(self.median_ms / other.median_ms));
        Self { against, ratio, is_same_work, ..self }
    }
}
