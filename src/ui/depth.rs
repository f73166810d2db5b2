//! The z of each layer. Shots are at 500, and bullets at 900.

pub(super) const BACKDROP: f32 = -20.0;
pub(super) const SCENERY: f32 = -10.0;
pub(super) const GARBAGE: f32 = 100.0;
pub(super) const BODIES: f32 = 200.0;
pub(super) const MOTES: f32 = 250.0;
pub(super) const ITEMS: f32 = 400.0;
pub(super) const ACTOR_FILLS: f32 = 590.0;
pub(super) const ACTORS: f32 = 600.0;
/// The few marks that must show through bullets, such as the ship's hitbox.
pub(super) const MARKERS: f32 = 950.0;
