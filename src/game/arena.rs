//! Where play happens.

use bevy::prelude::*;

/// The campaign's playing field, in world units, with y up.
pub(crate) const FIELD: Rect =
    Rect { min: Vec2::new(-240.0, -280.0), max: Vec2::new(240.0, 280.0) };

/// From any corner of the field, this reaches past the opposite one.
pub(super) const FIELD_RADIUS: f32 = 800.0;

/// How far past an edge a projectile lives on, so that even a large one is out of sight first.
pub(super) const MARGIN: f32 = 32.0;

/// In the campaign both rectangles are [`FIELD`], and in Swarm both are the whole arena.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arena {
    /// All that is simulated. In Thrash it grows.
    pub bounds: Rect,
    /// What the player sees. In Thrash it is centred on the ship.
    pub view: Rect,
}

impl Default for Arena {
    fn default() -> Self {
        Self { bounds: FIELD, view: FIELD }
    }
}

impl Arena {
    pub fn scrolls(&self) -> bool {
        self.bounds != self.view
    }

    /// Whether it is the campaign's field, where up is forwards.
    pub fn is_field(&self) -> bool {
        self.bounds == FIELD
    }

    pub(super) fn follow(&mut self, ship: Vec2) {
        if self.scrolls() {
            self.view = Rect::from_center_size(ship, FIELD.size());
        }
    }
}
