//! What the GPU is told about one quad.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::bullets::Bullet;

/// One bullet or one stroke. `assets/shaders/layers.wgsl` reads the same fields.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub position: [f32; 2],
    /// A bullet's velocity, or the way from a stroke's start to its end.
    pub vector: [f32; 2],
    /// A bullet's `Style` with opacity in place of the tag, or a stroke's sRGBA.
    pub paint: u32,
    /// A bullet's age and its ticks left, 16 bits each, or the bits of a stroke's width.
    pub detail: u32,
}

/// What every bullet of one layer has in common in one frame.
#[derive(Clone, Copy)]
pub(super) struct DrawParams {
    pub now: u32,
    /// The part of the last tick's move that this frame has not reached yet.
    pub rewind: f32,
    pub opacity: u8,
}

impl Instance {
    #[inline(always)]
    pub(super) fn of_bullet(bullet: &Bullet, params: DrawParams) -> Self {
        let age = bullet.age(params.now);
        // The previous position is this one less the velocity, so it needs no column.
        // A newborn has not moved yet, and has none.
        let rewind = if age == 0 { 0.0 } else { params.rewind };
        let left = bullet.expires.saturating_sub(params.now);
        Self {
            position: (bullet.position() - bullet.velocity() * rewind).into(),
            vector: bullet.velocity().into(),
            paint: bytemuck::cast(bullet.style.with_tag(params.opacity)),
            detail: age.min(0xffff) | left.min(0xffff) << 16,
        }
    }

    /// A negative `width` is flat paint, with no halo.
    pub(super) fn of_stroke(from: Vec2, to: Vec2, width: f32, color: [u8; 4]) -> Self {
        Self {
            position: from.into(),
            vector: (to - from).into(),
            paint: u32::from_le_bytes(color),
            detail: width.to_bits(),
        }
    }
}
