//! The outline of each enemy, and how outlines are lit. An outline is a shape's
//! right half, from top to bottom, for a radius of 1.

use bevy::math::Vec2;

use crate::{bullets::Tint, game::EnemyKind};

pub(crate) type Outline = &'static [[f32; 2]];

pub(crate) const SHIP_RADIUS: f32 = 16.0;

pub(super) fn of_enemy(kind: EnemyKind) -> (Outline, Tint) {
    match kind {
        EnemyKind::Bit => (
            &[[0.0, 0.7], [0.35, 0.3], [1.25, 0.75], [0.85, -0.2], [0.3, -0.35], [0.0, -1.0]],
            Tint::Pink,
        ),
        EnemyKind::Byte => (OCTAGON, Tint::Yellow),
        EnemyKind::Pointer => {
            (&[[0.0, 1.0], [0.3, 1.0], [0.3, 0.2], [0.95, 0.25], [0.0, -1.3]], Tint::Orange)
        }
        EnemyKind::Thread => (
            &[
                [0.0, 1.0],
                [0.9, 1.0],
                [0.9, 0.75],
                [0.42, 0.3],
                [0.42, -0.3],
                [0.9, -0.75],
                [0.9, -1.0],
                [0.0, -1.0],
            ],
            Tint::Green,
        ),
        EnemyKind::Word => (
            &[
                [0.0, 0.5],
                [0.7, 0.5],
                [1.0, 0.85],
                [1.4, 0.0],
                [1.0, -0.85],
                [0.7, -0.5],
                [0.0, -0.5],
            ],
            Tint::Violet,
        ),
        EnemyKind::Mutex => {
            (&[[0.0, 0.3], [0.88, 0.3], [0.88, -0.6], [0.45, -1.0], [0.0, -1.0]], Tint::Lime)
        }
        EnemyKind::Page => {
            (&[[0.0, 1.0], [0.5, 1.0], [0.8, 0.7], [0.8, -1.0], [0.0, -1.0]], Tint::White)
        }
        EnemyKind::Daemon => (
            &[[0.0, 0.55], [0.4, 0.55], [1.0, 1.25], [0.9, -0.15], [0.45, -0.55], [0.0, -1.1]],
            Tint::Red,
        ),
    }
}

pub(super) const OCTAGON: Outline =
    &[[0.0, 0.92], [0.38, 0.92], [0.92, 0.38], [0.92, -0.38], [0.38, -0.92], [0.0, -0.92]];

/// Each edge of both halves, with how bright the facet between it and the middle is, from 0 to 1.
pub(crate) fn facets(outline: Outline) -> impl Iterator<Item = ([Vec2; 2], f32)> {
    outline.windows(2).flat_map(|edge| {
        [1.0, -1.0].map(|side| {
            let [from, to] = [edge[0], edge[1]].map(|[x, y]| Vec2::new(x * side, y));
            let outwards = (to - from).perp().normalize_or_zero() * side;
            ([from, to], 0.5 + 0.5 * outwards.dot(Vec2::new(-0.6, 0.8)))
        })
    })
}
