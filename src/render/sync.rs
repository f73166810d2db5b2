//! Copies the rows in view into a layer, or a stable sample of them if they are too many to draw.

use std::time::Instant;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Depth, DrawBudget, DrawOptions, Layers, View, instance::Moment, sieve::Sieve};
use crate::bullets::{Projectile, Table, TickClock};

/// The system that copies the table of `S` into the layer at `depth`.
pub(crate) fn sync_table<S: Projectile>(depth: Depth) -> impl Fn(Res<Table<S>>, Canvas) {
    move |table, mut canvas| {
        let (rows, kernel) = (S::common(table.columns()), table.strategy().kernel);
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
            let mut sieve =
                Sieve { out, room: kept + budget, view, moment, highest_key: sample, in_view: 0 };
            offer(&mut sieve);
            sieve.in_view
        };
        let mut in_view = sift(*sample);
        // With nothing in view, leave the sample alone: another table may share this layer.
        if in_view > 0 && !sample_still_fits(*sample, in_view, budget) {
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
fn sample_still_fits(sample: Option<u32>, in_view: usize, budget: usize) -> bool {
    let Some(highest) = sample else { return in_view <= budget };
    let fill = f64::from(highest) / f64::from(u32::MAX) * in_view as f64 / budget as f64;
    (0.7..0.95).contains(&fill)
}
