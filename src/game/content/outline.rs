//! A part's figures, measured once on a grid so that a million cells can be looked up in them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Figure, PartPlan};
use crate::bullets::heading;

/// Stands for any distance that is far.
const FAR: f32 = 400.0;

pub(crate) struct Outline {
    pub bounds: Rect,
    width: usize,
    /// At each whole unit: the distance from the part's edge, and from its inlay's. Negative inside.
    distances: Vec<Vec2>,
}

/// One place on a part.
pub(crate) struct Spot {
    /// How far inside the part's edge the spot is.
    pub depth: f32,
    /// Towards the nearest edge.
    pub outwards: Vec2,
    pub is_inlay: bool,
}

impl Outline {
    /// `socket` is for a part that is joined to the core: a disc of that radius there is left out.
    pub fn of(plan: &PartPlan, socket: Option<f32>) -> Self {
        let (around, joint) = (plan.around.get(), Vec2::new(plan.at.0.0, plan.at.1.0));
        let turns: Vec<_> =
            (0..around).map(|nth| heading(TAU * nth as f32 / around as f32)).collect();
        let distance = |figures: &[Figure], at: Vec2| {
            let folded = turns.iter().map(|turn| turn.rotate(at));
            let folded = folded.map(|it| if plan.symmetric { it.with_x(it.x.abs()) } else { it });
            folded
                .flat_map(|it| figures.iter().map(move |figure| figure.distance(it)))
                .fold(FAR, f32::min)
        };
        let bounds = plan.bounds();
        let (width, height) = (bounds.width() as usize + 1, bounds.height() as usize + 1);
        let measure = |index: usize| {
            let at = bounds.min + Vec2::new((index % width) as f32, (index / width) as f32);
            let solid = distance(&plan.solid, at);
            if solid > 2.0 {
                return Vec2::new(solid, FAR);
            }
            let socket = socket.map_or(-FAR, |radius| radius - (joint + at).length());
            Vec2::new(solid.max(-distance(&plan.holes, at)).max(socket), distance(&plan.inlay, at))
        };
        Self { bounds, width, distances: (0..width * height).map(measure).collect() }
    }

    pub fn area(&self) -> f32 {
        self.distances.iter().map(|it| f64::from((0.5 - it.x).clamp(0.0, 1.0))).sum::<f64>() as f32
    }

    pub(super) fn is_empty(&self) -> bool {
        self.distances.iter().all(|it| it.x >= 0.0)
    }

    /// Whether the part is solid up to its bounds. They have a margin unless `REACH` has cut them.
    pub(super) fn is_cut_off(&self) -> bool {
        let rows = || self.distances.chunks(self.width);
        let sides = rows().flat_map(|row| row.first().into_iter().chain(row.last()));
        rows()
            .next()
            .into_iter()
            .chain(rows().next_back())
            .flatten()
            .chain(sides)
            .any(|it| it.x < 0.0)
    }

    /// `at` must be within the bounds.
    #[inline]
    pub fn spot(&self, at: Vec2) -> Spot {
        let from_corner = (at - self.bounds.min).min(self.bounds.size() - 1e-3).max(Vec2::ZERO);
        let (column, row) = (from_corner.x as usize, from_corner.y as usize);
        let part = from_corner - Vec2::new(column as f32, row as f32);
        let [a, b, c, d] = [0, 1, self.width, self.width + 1]
            .map(|it| self.distances[row * self.width + column + it]);
        let (below, above) = (a + (b - a) * part.x, c + (d - c) * part.x);
        let both = below + (above - below) * part.y;
        Spot { depth: -both.x, outwards: Vec2::new(b.x - a.x, c.x - a.x), is_inlay: both.y < 0.0 }
    }
}
