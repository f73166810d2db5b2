//! Where a part is, and how it is turned.

use bevy::prelude::*;

use crate::bullets::heading;

/// A part's position and axes. It is not an `Affine2`, whose arithmetic differs between processors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub origin: Vec2,
    pub right: Vec2,
    pub up: Vec2,
}

impl Pose {
    pub fn at(origin: Vec2) -> Self {
        Self { origin, right: Vec2::X, up: Vec2::Y }
    }

    #[inline(always)]
    pub fn place(&self, local: Vec2) -> Vec2 {
        self.origin + self.right * local.x + self.up * local.y
    }

    pub fn mirrored_if(self, is_wanted: bool) -> Self {
        Self { right: if is_wanted { -self.right } else { self.right }, ..self }
    }

    pub fn is_mirrored(&self) -> bool {
        self.right.perp_dot(self.up) < 0.0
    }

    /// The pose of a part that is joined to this one at `joint`, and turned anticlockwise.
    pub fn child(&self, joint: Vec2, degrees: f32) -> Self {
        let turn = heading(degrees.to_radians());
        let (right, up) =
            (self.right * turn.x + self.up * turn.y, self.up * turn.x - self.right * turn.y);
        Self { origin: self.place(joint), right, up }
    }
}
