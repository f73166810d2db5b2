//! Culling: which rows become instances.

use bevy::prelude::*;
use bytemuck::Zeroable;

use super::instance::{DrawParams, Instance};
use crate::bullets::{BLOCK, Bullet, CommonColumns, Kernel, Key, Style, Zone, ones};

/// No part of a quad is further from its centre than this many radii: see the shader's `outline`.
const QUAD_REACH: f32 = 3.0;

/// Keeps the rows that should be drawn.
pub(crate) struct Culler<'a> {
    pub(super) out: &'a mut Vec<Instance>,
    /// The most instances that `out` may hold.
    pub(super) room: usize,
    pub(super) view: Rect,
    pub(super) params: DrawParams,
    /// When only a sample is drawn: rows with a higher key are left out.
    pub(super) highest_key: Option<u32>,
    pub(super) in_view: usize,
}

impl Culler<'_> {
    /// For layouts that are not columns. `whole` is called only for rows near the view.
    #[inline]
    pub fn add(&mut self, position: Vec2, whole: impl FnOnce() -> Bullet) {
        if !self.coarse_view().contains(position) {
            return;
        }
        let bullet = whole();
        match self.highest_key {
            None => self.keep_if_visible(&bullet),
            Some(highest) => {
                self.in_view += 1;
                if bullet.key.bits() <= highest {
                    self.keep(&bullet);
                }
            }
        }
    }

    pub(super) fn add_columns(&mut self, rows: &CommonColumns<'_>, kernel: Kernel) {
        let zone = Zone::Box(self.coarse_view());
        kernel.select(
            rows.x,
            rows.y,
            zone,
            #[inline(always)]
            |block, inside| {
                if inside != 0 {
                    self.add_block(rows, block * BLOCK, inside);
                }
            },
        );
    }

    #[inline(always)]
    fn add_block(&mut self, rows: &CommonColumns<'_>, first: usize, inside: u64) {
        if self.highest_key.is_none()
            && inside == u64::MAX
            && self.keep_whole_block(&rows.block(first))
        {
            return;
        }
        match self.highest_key {
            None => ones(inside).for_each(|bit| self.keep_if_visible(&rows.bullet(first + bit))),
            Some(highest) => {
                self.in_view += inside.count_ones() as usize;
                let keys = rows.key[first..].iter().take(BLOCK).enumerate();
                let choose = |(bit, key): (usize, &Key)| u64::from(key.bits() <= highest) << bit;
                let chosen = keys.map(choose).fold(0, |mask, bit| mask | bit);
                ones(inside & chosen).for_each(|bit| self.keep(&rows.bullet(first + bit)));
            }
        }
    }

    /// With all of a block in view, its rows are copied with no test and no branch for each.
    #[inline(always)]
    fn keep_whole_block(&mut self, block: &CommonColumns<'_>) -> bool {
        let within = |column: &[f32], least: f32, most: f32| {
            column.iter().fold(true, |all, &at| all & (least <= at) & (at <= most))
        };
        let Rect { min, max } = self.view;
        let is_whole = within(block.x, min.x, max.x) & within(block.y, min.y, max.y)
            && self.out.len() + BLOCK <= self.room;
        if is_whole {
            let mut instances = [Instance::zeroed(); BLOCK];
            for (row, instance) in instances.iter_mut().enumerate() {
                *instance = Instance::of_bullet(&block.bullet(row), self.params);
            }
            self.out.extend_from_slice(&instances);
            self.in_view += BLOCK;
        }
        is_whole
    }

    /// A sampled view is a distant one, where a bullet is visible just when its centre is.
    #[inline]
    fn coarse_view(&self) -> Rect {
        let margin = if self.highest_key.is_some() { 0.0 } else { Style::MAX_RADIUS * QUAD_REACH };
        Rect { min: self.view.min - margin, max: self.view.max + margin }
    }

    #[inline(always)]
    fn keep_if_visible(&mut self, bullet: &Bullet) {
        let margin = bullet.velocity().abs() + bullet.style.radius() * QUAD_REACH;
        let near = Rect { min: self.view.min - margin, max: self.view.max + margin };
        if near.contains(bullet.position()) {
            self.in_view += 1;
            self.keep(bullet);
        }
    }

    #[inline(always)]
    fn keep(&mut self, bullet: &Bullet) {
        if self.out.len() < self.room {
            self.out.push(Instance::of_bullet(bullet, self.params));
        }
    }
}

/// The highest key to draw, so that the sample fills most of the budget.
pub(super) fn sample_for(in_view: usize, budget: usize) -> Option<u32> {
    (in_view > budget).then(|| (0.85 * budget as f64 / in_view as f64 * f64::from(u32::MAX)) as u32)
}

/// A sample is kept while it is near enough, so that the same bullets stay on screen.
pub(super) fn sample_still_fits(sample: Option<u32>, in_view: usize, budget: usize) -> bool {
    let Some(highest) = sample else { return in_view <= budget };
    let fill = f64::from(highest) / f64::from(u32::MAX) * in_view as f64 / budget as f64;
    (0.7..0.95).contains(&fill)
}
