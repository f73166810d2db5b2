//! The draw budget: how many instances this adapter can draw in a frame.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

/// The smallest measured budget. It is enough for any close view.
pub(super) const LEAST: usize = 20_000;
/// This many rows in view are always instances, so that a sparse scene moves smoothly between ticks.
const LEAST_SPECKS: usize = 5_000;
/// This many instances fit in the 256 MiB that every adapter allows a buffer.
pub(super) const MOST_INSTANCES: usize = 12_000_000;
/// The seconds that one layer may take to draw.
pub(super) const ALLOWANCE: f64 = 0.025;

/// Seconds from a table's columns to the finished picture: sync, upload and drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    pub instance: f64,
    /// A density image with nothing in it.
    pub image: f64,
    pub row_in_image: f64,
}

/// The limits on instances. They apply separately to each table and camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The most rows that are drawn as instances.
    pub shapes: usize,
    /// With no more than this in view, even the smallest rows are instances.
    pub specks: usize,
}

impl Budget {
    pub(super) fn new(shapes: usize, specks: usize) -> Self {
        Self { shapes: shapes.min(MOST_INSTANCES), specks: specks.min(MOST_INSTANCES) }
    }

    /// Specks are instances for as long as that is the cheaper way to draw them.
    pub(super) fn from_costs(costs: Costs, most_shapes: usize) -> Self {
        let shapes = ((ALLOWANCE / costs.instance) as usize).min(most_shapes).max(LEAST);
        let break_even = costs.image / (costs.instance - costs.row_in_image).max(0.0);
        Self::new(shapes, (break_even as usize).clamp(LEAST_SPECKS, shapes))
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

    pub(super) fn set_measured(&self, budget: Budget) {
        self.0.get_or_init(|| budget);
    }

    pub fn get(&self) -> Budget {
        self.0.get().copied().unwrap_or(Budget::new(LEAST, LEAST_SPECKS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn specks_are_instances_until_the_image_is_cheaper() {
        let budget = |instance_ns: f64, most| {
            let costs = Costs { instance: instance_ns / 1e9, image: 0.002, row_in_image: 2e-9 };
            let Budget { shapes, specks } = Budget::from_costs(costs, most);
            [shapes, specks].map(|it| (it + 500) / 1_000)
        };
        assert_eq!(budget(1.0, usize::MAX), [12_000, 12_000]);
        assert_eq!(budget(10.0, usize::MAX), [2_500, 250]);
        assert_eq!(budget(10.0, 100_000), [100, 100]);
        assert_eq!(budget(2_000.0, usize::MAX), [20, 5]);
    }
}
