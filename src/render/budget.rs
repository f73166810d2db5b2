//! The draw budget: how many instances this adapter can draw in a frame.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

/// A density image costs about as much as this share of the instances that can be drawn, whatever is in it.
const DENSITY_SHARE: usize = 4;
/// The smallest measured budget. It is enough for any close view.
pub(super) const LEAST: usize = 20_000;
/// The columns of this many instances fit in the 256 MiB that every adapter allows a buffer.
pub(super) const MOST_INSTANCES: usize = 12_000_000;

/// The limits on instances. They apply separately to each table and camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The most rows that are drawn as instances.
    pub shapes: usize,
    /// With no more than this in view, even the smallest rows are instances.
    pub specks: usize,
}

impl Budget {
    fn new(shapes: usize, specks: usize) -> Self {
        Self { shapes: shapes.min(MOST_INSTANCES), specks: specks.min(MOST_INSTANCES) }
    }

    fn affording(instances: usize) -> Self {
        Self::new(instances.max(LEAST), instances.max(LEAST) / DENSITY_SHARE)
    }
}

/// Shared by both worlds: the render world measures, and sync reads.
#[derive(Resource, Clone, Default)]
pub(crate) struct DrawBudget(Arc<OnceLock<Budget>>);

impl DrawBudget {
    /// A budget that is given, and so is never measured.
    pub fn fixed(instances: usize) -> Self {
        Self(Arc::new(OnceLock::from(Budget::new(instances, instances))))
    }

    pub(super) fn is_known(&self) -> bool {
        self.0.get().is_some()
    }

    pub(super) fn set_measured(&self, instances: usize) {
        self.0.get_or_init(|| Budget::affording(instances));
    }

    pub fn get(&self) -> Budget {
        self.0.get().copied().unwrap_or(Budget::affording(LEAST))
    }
}
