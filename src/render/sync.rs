//! Copies the rows in view into a layer, or a stable sample of them if they are too many to draw.

use std::time::Instant;

use bevy::{ecs::system::SystemParam, prelude::*};
use bytemuck::Zeroable;

use super::{
    Depth, DrawBudget, DrawOptions, Layers, View,
    instance::{Instance, Moment},
};
use crate::bullets::{
    Appearance, BLOCK, Bullet, Kernel, Key, Projectile, Style, Table, TickClock, Zone, ones,
};

/// No part of a quad is further from its centre than this many radii: see the shader's `outline`.
const QUAD_REACH: f32 = 3.0;

/// The system that draws the table of `S` at `depth`.
pub(crate) fn draw_table<S: Projectile>(depth: Depth) -> impl Fn(Res<Table<S>>, Canvas) {
    move |table, mut canvas| {
        let (rows, kernel) = (S::appearance(table.columns()), table.strategy().kernel);
        canvas.fill(depth, |sieve| sieve.offer_columns(&rows, kernel));
    }
}

/// All that a system needs to fill a layer of bullets.
#[derive(SystemParam)]
pub(crate) struct Canvas<'w> {
    layers: ResMut<'w, Layers>,
    view: Res<'w, View>,
    clock: Res<'w, TickClock>,
    options: Res<'w, DrawOptions>,
    budget: Res<'w, DrawBudget>,
}

impl Canvas<'_> {
    /// `offer` must pass every row to the sieve. It is called again if the sample has to change.
    pub fn fill(&mut self, depth: Depth, mut offer: impl FnMut(&mut Sieve<'_>)) {
        if !self.options.bullets || self.view.camera.is_none() {
            return;
        }
        let started = Instant::now();
        let Layers { instances, sample, stats } = &mut *self.layers;
        let (out, sample) = (&mut instances[depth as usize], &mut sample[depth as usize]);
        let (kept, budget) = (out.len(), self.budget.get());
        let moment = Moment {
            now: self.clock.now(),
            rewind: 1.0 - self.clock.blend(),
            opacity: depth.opacity(),
        };
        let mut sift = |sample: Option<u32>| {
            out.truncate(kept);
            let view = self.view.rect;
            let mut sieve = Sieve { out, room: kept + budget, view, moment, sample, in_view: 0 };
            offer(&mut sieve);
            sieve.in_view
        };
        let mut in_view = sift(*sample);
        // A layer that several systems share must keep its sample while one of them is idle.
        if in_view > 0 && !suits(*sample, in_view, budget) {
            *sample = sample_for(in_view, budget);
            in_view = sift(*sample);
        }
        stats.in_view += in_view;
        stats.drawn += out.len() - kept;
        stats.sync += started.elapsed();
    }
}

/// The highest key to draw, so that the sample fills most of the budget.
fn sample_for(in_view: usize, budget: usize) -> Option<u32> {
    (in_view > budget).then(|| (0.85 * budget as f64 / in_view as f64 * f64::from(u32::MAX)) as u32)
}

/// A sample is kept while it is near enough, so that the same bullets stay on screen.
fn suits(sample: Option<u32>, in_view: usize, budget: usize) -> bool {
    let Some(highest) = sample else { return in_view <= budget };
    let fill = f64::from(highest) / f64::from(u32::MAX) * in_view as f64 / budget as f64;
    (0.7..0.95).contains(&fill)
}

/// Keeps the rows that should be drawn.
pub(crate) struct Sieve<'a> {
    out: &'a mut Vec<Instance>,
    room: usize,
    view: Rect,
    moment: Moment,
    sample: Option<u32>,
    in_view: usize,
}

impl Sieve<'_> {
    /// For layouts that are not columns. `whole` is called only for rows near the view.
    #[inline]
    pub fn offer(&mut self, position: Vec2, whole: impl FnOnce() -> Bullet) {
        if !self.coarse_view().contains(position) {
            return;
        }
        let bullet = whole();
        match self.sample {
            None => self.keep_if_visible(&bullet),
            Some(highest) => {
                self.in_view += 1;
                if bullet.key.bits() <= highest {
                    self.keep(&bullet);
                }
            }
        }
    }

    fn offer_columns(&mut self, rows: &Appearance<'_>, kernel: Kernel) {
        let zone = Zone::Box(self.coarse_view());
        kernel.select(
            rows.x,
            rows.y,
            zone,
            #[inline(always)]
            |block, inside| {
                if inside != 0 {
                    self.offer_block(rows, block * BLOCK, inside);
                }
            },
        );
    }

    #[inline(always)]
    fn offer_block(&mut self, rows: &Appearance<'_>, first: usize, inside: u64) {
        if self.sample.is_none() && inside == u64::MAX && self.keep_whole_block(&rows.block(first))
        {
            return;
        }
        match self.sample {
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
    fn keep_whole_block(&mut self, block: &Appearance<'_>) -> bool {
        let within = |column: &[f32], least: f32, most: f32| {
            column.iter().fold(true, |all, &at| all & (least <= at) & (at <= most))
        };
        let Rect { min, max } = self.view;
        let is_whole = within(block.x, min.x, max.x) & within(block.y, min.y, max.y)
            && self.out.len() + BLOCK <= self.room;
        if is_whole {
            let mut instances = [Instance::zeroed(); BLOCK];
            for (row, instance) in instances.iter_mut().enumerate() {
                *instance = Instance::of_bullet(&block.bullet(row), self.moment);
            }
            self.out.extend_from_slice(&instances);
            self.in_view += BLOCK;
        }
        is_whole
    }

    /// A sampled view is a distant one, where a bullet is visible just when its centre is.
    #[inline]
    fn coarse_view(&self) -> Rect {
        let margin = if self.sample.is_some() { 0.0 } else { Style::MAX_RADIUS * QUAD_REACH };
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
            self.out.push(Instance::of_bullet(bullet, self.moment));
        }
    }
}
