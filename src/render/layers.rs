//! The lists of instances that a frame draws.

use std::time::Duration;

use bevy::prelude::*;

use super::{Pen, instance::Instance};
use crate::bullets::Layer;

/// A layer of strokes. Its value is its z, by which it sorts among the tables' layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Scenery = -10,
    Items = 400,
    Actors = 600,
    /// The few marks that must show through bullets, such as the ship's hitbox.
    Markers = 950,
}

/// What the last frame's sync did, over all tables.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawStats {
    pub in_view: usize,
    /// Fewer than `in_view` when a layer was over the draw budget.
    pub drawn: usize,
    pub sync: Duration,
}

/// The instances of one draw call.
pub(super) struct Batch {
    pub z: f32,
    pub strokes: bool,
    /// Swapped with the render world's list each frame, never cloned.
    pub instances: Vec<Instance>,
    /// When only a sample is drawn: rows with a higher key are left out.
    pub highest_key: Option<u32>,
}

#[derive(Resource, Default)]
pub(crate) struct Layers {
    /// One for each layer that has ever been used. They keep their places in this list.
    pub(super) batches: Vec<Batch>,
    pub stats: DrawStats,
}

impl Layers {
    /// Where the layer's bullets were a frame or two ago. Valid until this frame's sync.
    pub fn last_drawn(&self, layer: Layer) -> impl Iterator<Item = Vec2> {
        let batch = self.batches.iter().filter(move |batch| batch.z == layer.z);
        batch.flat_map(|batch| &batch.instances).map(|instance| instance.position.into())
    }

    pub fn pen(&mut self, depth: Depth) -> Pen<'_> {
        Pen::new(&mut self.batch(depth as i32 as f32, true).instances)
    }

    pub(super) fn bullets(&mut self, layer: Layer) -> &mut Batch {
        self.batch(layer.z, false)
    }

    fn batch(&mut self, z: f32, strokes: bool) -> &mut Batch {
        let found = self.batches.iter().position(|it| (it.z, it.strokes) == (z, strokes));
        let index = found.unwrap_or_else(|| {
            self.batches.push(Batch { z, strokes, instances: Vec::new(), highest_key: None });
            self.batches.len() - 1
        });
        &mut self.batches[index]
    }
}

pub(super) fn clear_layers(mut layers: ResMut<Layers>) {
    layers.batches.iter_mut().for_each(|batch| batch.instances.clear());
    layers.stats = DrawStats::default();
}
