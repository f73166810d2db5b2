//! Sync: once a frame, after cleanup, the rows in view become a list of instances for each layer.
//!
//! `clear_layers` has just emptied the lists, so nothing is told of a despawn: the row is not there
//! to be copied. `gpu` then takes each list and uploads it, and `draw` draws it in one instanced call.

use std::time::Instant;

use bevy::prelude::*;

use super::{
    DrawBudget, DrawOptions, Layers, View,
    cull::{Culler, sample_for, sample_still_fits},
    instance::DrawParams,
    layers::Batch,
};
use crate::bullets::{Layer, TickClock, tables};

/// Fills the layers, in `PostUpdate`. When it starts, tables are committed and `View` is current.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SyncSet;

pub(super) fn sync_tables(world: &mut World) {
    world.resource_scope(|world, mut layers: Mut<Layers>| {
        let inputs = world.resource::<SyncInputs>();
        for (setup, table) in tables(world) {
            if let Some(layer) = setup.layer {
                let (columns, kernel) = (table.common_columns(), table.kernel());
                inputs.fill(&mut layers, layer, |culler| culler.add_columns(&columns, kernel));
            }
        }
    });
}

/// What every layer of one frame is synced against.
#[derive(Resource, Default)]
pub(crate) struct SyncInputs {
    /// The part of the world on screen. `None` if no bullets are to be drawn.
    view: Option<Rect>,
    /// The most rows of one table that may be drawn. Of more, a stable sample is.
    budget: usize,
    now: u32,
    blend: f32,
}

pub(super) fn gather_inputs(
    (view, options): (Res<View>, Res<DrawOptions>),
    (budget, clock): (Res<DrawBudget>, Res<TickClock>),
    mut inputs: ResMut<SyncInputs>,
) {
    let view = (options.bullets && view.camera.is_some()).then_some(view.rect);
    *inputs = SyncInputs { view, budget: budget.get(), now: clock.now(), blend: clock.blend() };
}

impl SyncInputs {
    /// `add_rows` must pass every row to the culler, which appends an instance for each that is in
    /// view. It is called again if the sample has to change.
    pub fn fill(&self, layers: &mut Layers, layer: Layer, mut add_rows: impl FnMut(&mut Culler)) {
        let Self { view: Some(view), budget, now, blend } = *self else { return };
        let started = Instant::now();
        // Over the budget, only rows with keys up to `highest_key` are drawn.
        let Batch { instances: out, highest_key, .. } = layers.bullets(layer);
        // Another table may share this layer.
        let kept = out.len();
        let params = DrawParams { now, rewind: 1.0 - blend, opacity: layer.opacity };
        let mut cull = |highest_key: Option<u32>| {
            out.truncate(kept);
            let mut culler =
                Culler { out, room: kept + budget, view, params, highest_key, in_view: 0 };
            add_rows(&mut culler);
            culler.in_view
        };
        let mut in_view = cull(*highest_key);
        if in_view > 0 && !sample_still_fits(*highest_key, in_view, budget) {
            *highest_key = sample_for(in_view, budget);
            in_view = cull(*highest_key);
        }
        layers.stats.drawn += out.len() - kept;
        layers.stats.in_view += in_view;
        layers.stats.sync += started.elapsed();
    }
}
