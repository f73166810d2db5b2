//! Which rows in view become instances, and which go into the density image.

use bevy::math::URect;

use super::budget::Budget;
use crate::bullets::Key;

/// A radius under this many pixels shows no shape. One of twice as many is an instance if the
/// budget allows. Between the two the share rises evenly, so that a zoom has no sudden change.
const SHAPELESS_PIXELS: f32 = 1.25;
/// The share of the budget that a new plan aims to fill, and the range in which the old is kept.
const FILL: f32 = 0.85;
const KEPT_FILL: std::ops::Range<f32> = 0.7..0.95;

/// What a pass found in view. Radii are in quarter units, as a `Style` holds them.
#[derive(Clone)]
pub(super) struct Census {
    pub instanced: usize,
    /// The instances near the player, which do not count against the budget.
    pub near_player: usize,
    pub in_density: usize,
    /// The sum of the radii of the rows in the density image.
    pub radius_sum: u64,
    /// The first and the last texel that those rows light, along each axis.
    pub lit: URect,
    /// The rows that have a shape, by radius.
    pub shaped: [u32; 256],
}

impl Default for Census {
    fn default() -> Self {
        Self {
            instanced: 0,
            near_player: 0,
            in_density: 0,
            radius_sum: 0,
            lit: URect::EMPTY,
            shaped: [0; 256],
        }
    }
}

impl Census {
    pub fn in_view(&self) -> usize {
        self.instanced + self.in_density
    }

    pub fn add(&mut self, other: &Self) {
        self.instanced += other.instanced;
        self.near_player += other.near_player;
        self.in_density += other.in_density;
        self.radius_sum += other.radius_sum;
        self.lit = self.lit.union(other.lit);
        self.shaped.iter_mut().zip(other.shaped).for_each(|(sum, more)| *sum += more);
    }

    pub fn is_over(&self, budget: Budget) -> bool {
        self.instanced - self.near_player > budget.shapes
    }

    /// About how many rows would be instances under this `Plan::cutoff`.
    fn expected(&self, cutoff: f32) -> f32 {
        let share = |radius: u8| (f32::from(radius) / cutoff - 1.0).clamp(0.0, 1.0);
        (0..=255).zip(self.shaped).map(|(radius, rows)| share(radius) * rows as f32).sum()
    }
}

/// By default, every row in view is an instance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Plan {
    /// Whether there is a density image.
    pub is_split: bool,
    /// The radius under which a row has no shape.
    pub shapeless: f32,
    /// A row is an instance if its radius is over a number that its key picks between this and
    /// twice this. It is `shapeless`, unless that would leave too many.
    cutoff: f32,
    /// The usual radius in the density image, in coarse steps so that it seldom changes.
    pub usual_radius: f32,
}

impl Plan {
    #[inline(always)]
    pub fn makes_instance(&self, radius: u8, key: impl FnOnce() -> Key) -> bool {
        let radius = f32::from(radius);
        // A child key, because a game may have used the key itself for the row's place or colour.
        radius >= 2.0 * self.cutoff || radius > self.cutoff * (1.0 + key().child(61).fraction())
    }

    /// The plan for rows like those of `census`. The current plan is kept as long as it will do.
    pub fn revised(self, census: &Census, budget: Budget, units_per_pixel: f32) -> Self {
        let room = budget.specks as f32 * if self.is_split { FILL } else { 1.0 };
        if census.in_view() as f32 <= room {
            return Self::default();
        }
        let shapeless = SHAPELESS_PIXELS * units_per_pixel * 4.0;
        let cutoff = self.cutoff_for(census, budget, shapeless);
        let mean = census.radius_sum as f32 / census.in_density.max(1) as f32;
        let usual_radius = match mean / self.usual_radius {
            0.8..1.25 => self.usual_radius,
            _ => libm::exp2f((libm::log2f(mean) * 4.0).round() / 4.0),
        };
        Self { is_split: true, shapeless, cutoff, usual_radius }
    }

    fn cutoff_for(self, census: &Census, budget: Budget, shapeless: f32) -> f32 {
        let fill = |cutoff: f32| census.expected(cutoff) / budget.shapes as f32;
        // The keys may pick more instances than expected, and then the cutoff must rise.
        let least = if census.is_over(budget) { self.cutoff * 1.02 } else { 0.0 };
        let least = least.max(shapeless).max(0.5);
        if self.cutoff > least && KEPT_FILL.contains(&fill(self.cutoff)) {
            return self.cutoff;
        } else if fill(least) < KEPT_FILL.end {
            return least;
        }
        let halve = |(low, high): (f32, f32), _| match (low + high) / 2.0 {
            middle if fill(middle) > FILL => (middle, high),
            middle => (low, middle),
        };
        (0..20).fold((least, 256.0), halve).1
    }
}
