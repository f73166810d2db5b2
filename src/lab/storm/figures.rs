//! The figures that volleys draw. Each is a list of velocities, so it keeps its shape as it grows.

use std::f32::consts::{PI, TAU};

use bevy::math::Vec2;

use crate::bullets::{Shape, heading};

/// Bullets in a volley. Every symmetry below divides it.
pub(super) const VOLLEY: usize = 72;

/// Gives a point's angle, in sectors, and its radius, from how far along its sector it lies.
type Curve = fn(f32) -> (f32, f32);

const RING: Curve = |along| (along, 1.0);
const FLOWER: Curve = |along| (along, 0.62 + 0.38 * libm::sinf(along * PI));
const STAR: Curve = |along| (along, 0.55 + 0.9 * (along - 0.5).abs());
const SPIRAL: Curve = |along| (along * 1.5, 0.35 + 0.65 * along);
const PINWHEEL: Curve = |along| (-along * 1.1, 0.6 + 0.4 * along);
const HEXAGON: Curve = |along| (along, 0.866 / libm::cosf((along - 0.5) * TAU / 6.0));

/// Curve, symmetry, and the shape that suits it.
const DESIGNS: [(Curve, usize, Shape); 12] = [
    (RING, 6, Shape::Rice),
    (FLOWER, 6, Shape::Drop),
    (SPIRAL, 3, Shape::Orb),
    (HEXAGON, 6, Shape::Square),
    (PINWHEEL, 6, Shape::Arrow),
    (RING, 4, Shape::Needle),
    (FLOWER, 8, Shape::Orb),
    (STAR, 6, Shape::Diamond),
    (SPIRAL, 4, Shape::Star),
    (FLOWER, 4, Shape::Ring),
    (RING, 6, Shape::Arrow),
    (PINWHEEL, 8, Shape::Cross),
];

pub(super) struct Figures {
    /// `VOLLEY` velocities for each design, at most 1 long.
    velocities: Vec<Vec2>,
}

impl Figures {
    pub const COUNT: usize = DESIGNS.len();

    pub fn new() -> Self {
        // A volley takes several ticks to fire. Going round the sectors keeps it symmetric meanwhile.
        let points = |(curve, sectors, _): (Curve, usize, Shape)| {
            (0..VOLLEY).map(move |shot| {
                let (angle, radius) = curve((shot / sectors) as f32 / (VOLLEY / sectors) as f32);
                heading(((shot % sectors) as f32 + angle) * TAU / sectors as f32) * radius
            })
        };
        Self { velocities: DESIGNS.into_iter().flat_map(points).collect() }
    }

    #[inline]
    pub fn velocity(&self, design: usize, shot: usize) -> Vec2 {
        self.velocities[design * VOLLEY + shot]
    }

    pub fn shape(design: usize) -> Shape {
        DESIGNS[design].2
    }
}
