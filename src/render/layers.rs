//! The lists of instances that a frame draws.

use std::{any::TypeId, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Pen, instance::Instance};
use crate::bullets::Layer;

/// Draws glowing lines for one frame, instanced as bullets are. Use it in `Update` or [`SyncSet`].
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::Strokes;
///
/// fn draw_shield(mut strokes: Strokes) {
///     strokes.pen(950.0).ink(Color::WHITE, 2.0).circle(Vec2::ZERO, 40.0);
/// }
/// # bevy::ecs::system::assert_is_system(draw_shield);
/// ```
///
/// [`SyncSet`]: crate::SyncSet
#[derive(SystemParam)]
pub struct Strokes<'w> {
    layers: ResMut<'w, Layers>,
}

impl Strokes<'_> {
    /// One that draws at `z`. Each different `z` costs a draw call.
    pub fn pen(&mut self, z: f32) -> Pen<'_> {
        let layer = Layer { z, ..Layer::bullets() };
        Pen::new(&mut self.layers.batch(Source::Strokes { z: z.to_bits() }, layer).instances)
    }
}

/// What the last frame's sync did, over all tables and cameras.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawStats {
    pub in_view: usize,
    /// Fewer than `in_view` when a layer was over the draw budget.
    pub drawn: usize,
    pub sync: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// These are not culled, so every camera draws the same list.
    Strokes {
        z: u32,
    },
    Rows {
        table: TypeId,
        camera: Entity,
    },
}

/// The instances of one draw call.
pub(super) struct Batch {
    pub source: Source,
    pub layer: Layer,
    /// Swapped with the render world's list each frame, never cloned.
    pub instances: Vec<Instance>,
    /// When only a sample is drawn: rows with a higher key are left out.
    pub highest_key: Option<u32>,
    is_in_use: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Layers {
    pub(super) batches: Vec<Batch>,
    pub stats: DrawStats,
}

impl Layers {
    pub(super) fn batch(&mut self, source: Source, layer: Layer) -> &mut Batch {
        let index = self.batches.iter().position(|it| it.source == source).unwrap_or_else(|| {
            let instances = Vec::new();
            self.batches.push(Batch {
                source,
                layer,
                instances,
                highest_key: None,
                is_in_use: true,
            });
            self.batches.len() - 1
        });
        let batch = &mut self.batches[index];
        (batch.layer, batch.is_in_use) = (layer, true);
        batch
    }
}

/// A list that the last frame used keeps its allocation.
pub(super) fn clear_layers(mut layers: ResMut<Layers>) {
    layers.batches.retain_mut(|batch| {
        batch.instances.clear();
        std::mem::take(&mut batch.is_in_use)
    });
}
