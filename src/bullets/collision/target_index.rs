//! One tick's targets as flat lists, and which of them a bullet's next move touches.

use std::{cmp::Ordering, iter::zip};

use bevy::prelude::*;

use super::{
    circle_grid::{Bound, CircleGrid},
    target::Move,
};
use crate::bullets::{Bullet, Hitbox, Kernel, Style, Target, TargetMoves};

pub(crate) struct Listed {
    pub entity: Entity,
    pub layers: u32,
    order: u32,
    pub(super) motion: Move,
}

impl Listed {
    /// The target that stops `bullet`: of those that it touches and `mask` selects, the first hit.
    pub fn first<'a>(
        touched: impl Iterator<Item = &'a Self>,
        mask: u32,
        bullet: &Bullet,
    ) -> Option<&'a Self> {
        touched.filter(|it| it.layers & mask != 0).min_by(|a, b| a.compare(b, bullet))
    }

    /// Orders two targets by which `bullet` hits first. It never depends on the order of a query.
    pub fn compare(&self, other: &Self, bullet: &Bullet) -> Ordering {
        let gap =
            |it: &Self| it.motion.hitbox.from.distance(bullet.position()) - it.motion.hitbox.radius;
        let by_gap = gap(self).total_cmp(&gap(other));
        self.order.cmp(&other.order).then(by_gap).then(self.entity.cmp(&other.entity))
    }

    /// Whether `bullet` was already touching this target, before either moved.
    pub fn held(&self, bullet: &Bullet) -> bool {
        let start =
            self.motion.old_radius.map(|radius| Hitbox::still(self.motion.hitbox.from, radius));
        start.is_some_and(|it| {
            it.is_met_by(bullet.position(), Vec2::ZERO, bullet.style.hit_radius())
        })
    }
}

#[derive(Default)]
pub(crate) struct TargetIndex {
    pub listed: Vec<Listed>,
    grid: CircleGrid,
}

#[inline(always)]
fn next_move(position: Vec2, velocity: Vec2, radius: f32) -> Bound {
    Bound::of_move(position + velocity, velocity, radius)
}

impl TargetIndex {
    /// How many bullets are sampled, to size the grid for a typical one.
    pub const SAMPLE: usize = 128;

    pub fn rebuild(
        &mut self,
        now: u32,
        targets: &mut TargetMoves,
        sample: impl Iterator<Item = Bullet>,
    ) {
        self.listed.clear();
        targets.each(now, |entity, &Target { layers, order, .. }, motion| {
            let reach = Bound::of(&motion.hitbox).radius;
            if layers != 0 && motion.hitbox.radius >= 0.0 && (reach * reach).is_finite() {
                self.listed.push(Listed { entity, layers, order, motion });
            }
        });

        let mut radii = [0.0; Self::SAMPLE];
        let seen = sample.map(|it| next_move(it.position(), it.velocity(), it.style.hit_radius()));
        let finite = seen.map(|bound| bound.radius).filter(|radius| (radius * radius).is_finite());
        let len = zip(&mut radii, finite).map(|(slot, radius)| *slot = radius).count();
        radii[..len].sort_unstable_by(f32::total_cmp);
        // The few bullets that are far faster take a slower path, and do not coarsen the grid.
        let margin = radii[len * 31 / 32] * 1.05;
        self.grid.rebuild(self.listed.iter().map(|it| Bound::of(&it.motion.hitbox)), margin);
    }

    /// Appends each of up to `BATCH` rows, numbered from `first`, with each target that it will
    /// touch. The pairs are in rising order.
    pub fn find_batch(
        &self,
        kernel: Kernel,
        motion: [&[f32]; 4],
        style: &[Style],
        first: usize,
        pairs: &mut Vec<(u32, u32)>,
    ) {
        let known = pairs.len();
        kernel.vectorize(
            #[inline(always)]
            || {
                let [x, y, vx, vy] = motion;
                let len = style.len();
                let (x, y, vx, vy) = (&x[..len], &y[..len], &vx[..len], &vy[..len]);
                let read = |row: usize| {
                    (
                        Vec2::new(x[row], y[row]),
                        Vec2::new(vx[row], vy[row]),
                        style[row].hit_radius(),
                    )
                };
                self.grid.overlaps(
                    (0..len)
                        .map(read)
                        .map(|(at, velocity, radius)| next_move(at, velocity, radius)),
                    #[inline(always)]
                    |row, target| {
                        let (at, velocity, radius) = read(row);
                        if self.listed[target].motion.hitbox.is_met_by(
                            at + velocity,
                            velocity,
                            radius,
                        ) {
                            pairs.push(((first + row) as u32, target as u32));
                        }
                    },
                );
            },
        );
        pairs[known..].sort_unstable();
    }
}
