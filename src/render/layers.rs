//! The lists of instances that a frame draws, from back to front.

use std::time::Duration;

use bevy::prelude::*;

use super::{Pen, instance::Instance};

/// One layer. Danger is above everything that could hide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Scenery,
    Sparks,
    Pickups,
    Shots,
    Actors,
    Spores,
    Bullets,
    /// The few marks that must show through bullets, such as the ship's hitbox.
    Markers,
}

impl Depth {
    pub const ALL: [Self; 8] = [
        Self::Scenery,
        Self::Sparks,
        Self::Pickups,
        Self::Shots,
        Self::Actors,
        Self::Spores,
        Self::Bullets,
        Self::Markers,
    ];

    /// Where it sorts among sprites and 2D meshes.
    pub fn z(self) -> f32 {
        [-10.0, 300.0, 400.0, 500.0, 600.0, 890.0, 900.0, 950.0][self as usize]
    }

    pub(super) fn holds_strokes(self) -> bool {
        matches!(self, Self::Scenery | Self::Pickups | Self::Actors | Self::Markers)
    }

    pub(super) fn opacity(self) -> u8 {
        match self {
            Self::Shots => 110,
            Self::Sparks => 150,
            _ => 255,
        }
    }
}

/// What the last frame's sync did, over all tables.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawStats {
    pub in_view: usize,
    /// Fewer than `in_view` when a layer was over the draw budget.
    pub drawn: usize,
    pub sync: Duration,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawOptions {
    /// Off, no table is synced or drawn, and the frame rate shows the simulation alone.
    pub bullets: bool,
    pub flashes: bool,
    pub high_quality: bool,
    /// The part of the world outside which nothing is drawn.
    pub clip: Option<Rect>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { bullets: true, flashes: true, high_quality: true, clip: None }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Layers {
    /// By `Depth`. Swapped with the render world's lists each frame, never cloned.
    pub(super) instances: [Vec<Instance>; Depth::ALL.len()],
    /// By `Depth`: keys above this are left out. `None` draws every row in view.
    pub(super) sample: [Option<u32>; Depth::ALL.len()],
    pub stats: DrawStats,
}

impl Layers {
    /// Where the layer's bullets were a frame or two ago. Valid until this frame's sync.
    pub fn last_drawn(&self, depth: Depth) -> impl ExactSizeIterator<Item = Vec2> {
        self.instances[depth as usize].iter().map(|instance| instance.position.into())
    }

    pub fn pen(&mut self, depth: Depth) -> Pen<'_> {
        debug_assert!(depth.holds_strokes());
        Pen::new(&mut self.instances[depth as usize])
    }
}

pub(super) fn clear_layers(mut layers: ResMut<Layers>) {
    layers.instances.iter_mut().for_each(Vec::clear);
    layers.stats = DrawStats::default();
}
