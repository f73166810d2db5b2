//! What the sweep kernel reads and writes, and the two tests that it makes on each row.

use std::ops::Range;

use bevy::math::{Rect, Vec2};

/// The hot columns: 20 bytes a row, and all that a sweep touches.
#[doc(hidden)]
pub struct Motion<'a> {
    pub x: &'a mut [f32],
    pub y: &'a mut [f32],
    pub vx: &'a [f32],
    pub vy: &'a [f32],
    pub expires: &'a [u32],
}

impl<'a> Motion<'a> {
    #[inline]
    pub(crate) fn rows(self, rows: Range<usize>) -> Self {
        Self {
            x: &mut self.x[rows.clone()],
            y: &mut self.y[rows.clone()],
            vx: &self.vx[rows.clone()],
            vy: &self.vy[rows.clone()],
            expires: &self.expires[rows],
        }
    }

    #[inline]
    pub(crate) fn chunks(self, rows: usize) -> impl Iterator<Item = Motion<'a>> + Send {
        let positions = self.x.chunks_mut(rows).zip(self.y.chunks_mut(rows));
        let velocities = self.vx.chunks(rows).zip(self.vy.chunks(rows));
        let chunks = positions.zip(velocities).zip(self.expires.chunks(rows));
        chunks.map(|(((x, y), (vx, vy)), expires)| Motion { x, y, vx, vy, expires })
    }
}

/// What a kernel found in one block, a bit per row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    /// To be despawned.
    pub gone: u64,
    /// To be shown to the caller.
    pub near: u64,
}

/// A side of a box that is this far out counts as infinite.
const FAR: f32 = 1e30;

/// The sides of `bounds` that face an infinite one, if any do. A centre and a half size are too
/// coarse to hold them, so a sweep tests them in a pass of their own.
pub(crate) fn one_sided(bounds: Rect) -> Option<Rect> {
    let axes = bounds.min.cmple(Vec2::splat(-FAR)) ^ bounds.max.cmpge(Vec2::splat(FAR));
    axes.any().then(|| Rect {
        min: Vec2::select(axes, bounds.min, Vec2::NEG_INFINITY),
        max: Vec2::select(axes, bounds.max, Vec2::INFINITY),
    })
}

/// The two boxes of a sweep, each as a centre and a half size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub now: u32,
    pub bounds: (Vec2, Vec2),
    pub watch: (Vec2, Vec2),
}

impl Limits {
    pub fn new(now: u32, bounds: Rect, watch: Rect) -> Self {
        // Clamped, because the centre of an infinite box, or of `Rect::EMPTY`, would be NaN.
        let split = |rect: Rect| {
            let finite = |corner: Vec2| corner.clamp(Vec2::splat(-FAR), Vec2::splat(FAR));
            let (min, max) = (finite(rect.min), finite(rect.max));
            ((min + max) / 2.0, (max - min) / 2.0)
        };
        Self { now, bounds: split(bounds), watch: split(watch) }
    }

    /// Whether a row lives on. The test is written this way round so that a NaN position fails it.
    #[inline]
    pub fn stays(&self, x: f32, y: f32, expires: u32) -> bool {
        let (center, half) = self.bounds;
        expires > self.now && (x - center.x).abs() <= half.x && (y - center.y).abs() <= half.y
    }

    /// Whether a row may have crossed `watch`. The box grows by the row's speed, so none is missed.
    #[inline]
    pub fn is_near(&self, x: f32, y: f32, vx: f32, vy: f32) -> bool {
        let (center, half) = self.watch;
        (x - center.x).abs() - vx.abs() <= half.x && (y - center.y).abs() - vy.abs() <= half.y
    }
}
