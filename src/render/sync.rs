//! Sync: once a frame, after cleanup, the rows in view become a list of instances for each table.
//!
//! The frame began with empty lists, so nothing is told of a despawn: the row is not there to be
//! copied. `gpu` then takes each list and uploads it, and `draw` draws it in one instanced call.

use std::time::Instant;

use bevy::prelude::*;

use super::{
    BulletView, DrawBudget, DrawOptions, DrawStats, Layers,
    cull::{Culler, sample_for, sample_still_fits},
    instance::DrawParams,
    layers::{Batch, Source},
};
use crate::bullets::{Layer, TickClock, tables};

/// Copies rows for the renderer, in `PostUpdate`. When it starts, tables are committed and each
/// [`BulletView`] is current.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncSet;

pub(super) fn sync_tables(world: &mut World) {
    world.resource_scope(|world, mut layers: Mut<Layers>| {
        let inputs = world.resource::<SyncInputs>();
        for table in tables(world) {
            if let Some(layer) = table.layer(world) {
                let (columns, kernel) = (table.common_columns(), table.kernel());
                inputs.fill(&mut layers, layer, |culler| culler.add_columns(&columns, kernel));
            }
        }
    });
}

/// What every table of one frame is synced against.
#[derive(Resource, Default)]
pub(crate) struct SyncInputs {
    /// Each camera that draws bullets, and the part of the world that it sees.
    views: Vec<(Entity, Rect)>,
    /// The most rows of one table that a camera may draw. Of more, it draws a stable sample.
    budget: usize,
    now: u32,
    blend: f32,
}

pub(super) fn gather_inputs(
    (views, options): (Query<(Entity, &BulletView)>, Res<DrawOptions>),
    (budget, clock): (Res<DrawBudget>, Res<TickClock>),
    (mut inputs, mut layers): (ResMut<SyncInputs>, ResMut<Layers>),
) {
    let drawing = views.iter().filter(|(_, view)| view.is_active && options.bullets);
    inputs.views.clear();
    inputs.views.extend(drawing.map(|(camera, view)| (camera, view.rect)));
    (inputs.budget, inputs.now, inputs.blend) = (budget.get(), clock.now(), clock.blend());
    layers.stats = DrawStats::default();
}

impl SyncInputs {
    /// `add_rows` must pass every row to the culler, which appends an instance for each that is in
    /// view. It is called for each camera, and again if a sample has to change.
    pub fn fill(&self, layers: &mut Layers, layer: Layer, mut add_rows: impl FnMut(&mut Culler)) {
        let (Self { budget, now, blend, .. }, started) = (self, Instant::now());
        let rewind = if layer.has_moved { 1.0 - blend } else { 0.0 };
        let params = DrawParams { now: *now, rewind, opacity: layer.opacity };
        for &(camera, view) in &self.views {
            // Over the budget, only rows with keys up to `highest_key` are drawn.
            let Batch { instances: out, highest_key, .. } =
                layers.batch(Source::Rows { table: layer.table, camera }, layer);
            // The lab's rival layouts share the list of the bullets.
            let kept = out.len();
            let mut cull = |highest_key: Option<u32>| {
                out.truncate(kept);
                let mut culler =
                    Culler { out, room: kept + budget, view, params, highest_key, in_view: 0 };
                add_rows(&mut culler);
                culler.in_view
            };
            let mut in_view = cull(*highest_key);
            if in_view > 0 && !sample_still_fits(*highest_key, in_view, *budget) {
                *highest_key = sample_for(in_view, *budget);
                in_view = cull(*highest_key);
            }
            layers.stats.drawn += out.len() - kept;
            layers.stats.in_view += in_view;
        }
        layers.stats.sync += started.elapsed();
    }
}
