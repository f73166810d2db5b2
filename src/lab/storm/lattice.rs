//! The emitters of the storm, the burst and the lull, on a hexagonal lattice.

use bevy::prelude::*;
use rand::{Rng, RngExt};

use super::{
    emitter::{Emitter, Firing, REACH},
    figures::Figures,
};
use crate::bullets::{Bullet, Key, Zone};

/// The world grows with the count, so that the view from the ship is the same at any count.
const BULLETS_PER_EMITTER: usize = 420;
const SPACING: Vec2 = Vec2::new(470.0, 407.0);

pub(super) struct Lattice {
    emitters: Vec<Emitter>,
    /// Emitters take turns, so the bullets of one volley lie far apart in memory, as do its deaths.
    next_emitter: usize,
    figures: Figures,
    pub bounds: Rect,
}

impl Lattice {
    /// The point near the middle that is furthest from any emitter.
    pub const CALM_SPOT: Vec2 = Vec2::new(0.0, -SPACING.y * 2.0 / 3.0);

    pub fn new(bullets: usize, random: &mut impl Rng) -> Self {
        let wanted = (bullets / BULLETS_PER_EMITTER).max(1) as f32;
        let rows = (wanted / 1.5).sqrt().round().max(1.0);
        let columns = (wanted / rows).round().max(1.0);
        let middle = (Vec2::new(columns, rows) / 2.0).floor();
        let mut bounds = Rect::EMPTY;
        let place = |index: u32| {
            let cell = Vec2::new((index % columns as u32) as f32, (index / columns as u32) as f32);
            let cell = cell - middle;
            let center = (cell + Vec2::new(cell.y.rem_euclid(2.0) / 2.0, 0.0)) * SPACING;
            bounds = bounds.union_point(center);
            Emitter::new(center, random)
        };
        let emitters = (0..(rows * columns) as u32).map(place).collect();
        Self {
            emitters,
            next_emitter: 0,
            figures: Figures::new(),
            bounds: bounds.inflate(REACH * 1.4),
        }
    }

    pub fn len(&self) -> usize {
        self.emitters.len()
    }

    #[inline(always)]
    pub fn fire(&mut self, firing: Firing, key: Key, random: &mut impl Rng) -> Bullet {
        let turn = self.next_emitter;
        self.next_emitter = if turn + 1 == self.emitters.len() { 0 } else { turn + 1 };
        self.emitters[turn].fire(firing, key, &self.figures, random)
    }

    /// A box over all but about `share` of the emitters.
    pub fn blast_sparing(&self, share: f32) -> Zone {
        let field = self.bounds.inflate(-REACH);
        let edge = field.max.x - field.width() * share;
        Zone::Box(Rect { max: self.bounds.max.with_x(edge), ..self.bounds })
    }

    /// A disc over as much as 45% of the emitters.
    pub fn aim_blast(&self, random: &mut impl Rng) -> Zone {
        let field = self.bounds.inflate(-REACH);
        let area = self.emitters.len() as f32 * SPACING.element_product();
        let radius = (random.random_range(0.2..0.45) * area / std::f32::consts::PI).sqrt();
        let mut offset = || random.random_range(-0.25..0.25);
        Zone::Disc { center: field.center() + field.size() * Vec2::new(offset(), offset()), radius }
    }
}
