//! The shield that the ship has in Swarm, where a single touch does not kill.

use bevy::prelude::*;

/// From 1, when it is whole, down to 0, when the ship is lost.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Shield(pub f32);

impl Shield {
    /// What a bullet or a collision takes, and the ticks before another can.
    pub(super) const HIT: f32 = 0.15;
    pub(super) const GRACE_TICKS: u32 = 20;
}
