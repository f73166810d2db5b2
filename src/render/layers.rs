//! All that a frame draws: batches of rows, and lists of strokes.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Pen,
    batch::{Batch, BatchKey},
    pen::Stroke,
};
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
    /// A pen that draws at depth `z`. Each different `z` costs a draw call.
    pub fn pen(&mut self, z: f32) -> Pen<'_> {
        let lists = &mut self.layers.strokes;
        let index =
            lists.iter().position(|it| it.z.to_bits() == z.to_bits()).unwrap_or_else(|| {
                lists.push(StrokeList { z, strokes: Vec::new(), is_in_use: true });
                lists.len() - 1
            });
        lists[index].is_in_use = true;
        Pen::new(&mut lists[index].strokes)
    }
}

/// What the last frame's sync did, over all tables and cameras.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawStats {
    /// Every row in view is counted in either `instanced` or `in_density`.
    pub instanced: usize,
    pub in_density: usize,
    pub sync: Duration,
    /// Known only once the frame has been extracted. Until then, it holds the previous frame's.
    pub upload: Upload,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Upload {
    pub bytes: usize,
    pub time: Duration,
}

/// The strokes at one `z`. They are not culled, so every camera draws the same list.
pub(super) struct StrokeList {
    pub z: f32,
    pub strokes: Vec<Stroke>,
    is_in_use: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Layers {
    pub(super) batches: Vec<Batch>,
    pub(super) strokes: Vec<StrokeList>,
    pub stats: DrawStats,
}

impl Layers {
    pub(super) fn batch(&mut self, key: BatchKey, layer: Layer) -> &mut Batch {
        let index = self.batches.iter().position(|it| it.key == key).unwrap_or_else(|| {
            self.batches.push(Batch::new(key, layer));
            self.batches.len() - 1
        });
        let batch = &mut self.batches[index];
        (batch.layer, batch.is_in_use) = (layer, true);
        batch
    }
}

/// Drops the batches and lists that the last frame did not use. The rest keep their memory.
pub(super) fn begin_frame(mut layers: ResMut<Layers>) {
    layers.batches.retain_mut(|batch| std::mem::take(&mut batch.is_in_use));
    layers.strokes.retain_mut(|list| {
        list.strokes.clear();
        std::mem::take(&mut list.is_in_use)
    });
}
