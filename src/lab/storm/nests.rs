//! The crowd's newborns, which pour from a ring of nests. `lab/crowd` steers them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::bullets::{Bullet, Key, Shape, Style, Tint, heading};

/// The crowd's world is this size whatever its count, and its cells get smaller instead.
pub(crate) const CROWD_BOUNDS: Rect = Rect { min: Vec2::splat(-4096.0), max: Vec2::splat(4096.0) };
/// Whatever comes this near to the ship dies.
pub(super) const SHIP_REACH: f32 = 130.0;

/// The nests stand all round a ring. Each dyes its stream, so that the flow shows as stripes.
const NESTS: usize = 96;
const RING_RADIUS: f32 = 3_850.0;
const NEST_RADIUS: f32 = 110.0;
const TINTS: [Tint; 12] = {
    use Tint::*;
    [Red, Orange, Yellow, Lime, Green, Cyan, Blue, Cyan, Blue, Violet, Magenta, Pink]
};

pub(super) struct Nests {
    nests: [(Vec2, Style); NESTS],
    fired: usize,
}

impl Nests {
    pub fn new() -> Self {
        let nest = |nth: usize| {
            let style = Style::new(Shape::Drop, TINTS[nth * TINTS.len() / NESTS], 3.25);
            let dimming = [0, 9, 3, 12][nth % 4];
            (heading(nth as f32 * TAU / NESTS as f32) * RING_RADIUS, style.dimmed(dimming))
        };
        Self { nests: std::array::from_fn(nest), fired: 0 }
    }

    /// Nests take turns, a volley each. The first crowd's lives are cut short by different amounts,
    /// so that it does not all die at once.
    #[inline(always)]
    pub fn fire(&mut self, now: u32, key: Key, mean_life: f32, is_first: bool) -> Bullet {
        let (center, style) = self.nests[self.fired / 16 % NESTS];
        self.fired = self.fired.wrapping_add(1);
        let way = Vec2::new(key.child(1).signed(), key.child(2).signed()).normalize_or_zero();
        let position = center + way * NEST_RADIUS * key.child(3).fraction().sqrt();
        let share = key.child(4).fraction();
        let life = mean_life * if is_first { 1.5 * share } else { 0.5 + share };
        Bullet { key, ..Bullet::new(now, position, way * 4.0, style).lasting(1 + life as u32) }
    }
}
