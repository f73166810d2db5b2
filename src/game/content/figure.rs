//! The figures that a body's parts are drawn with. Each gives its distance, negative inside.

use bevy::prelude::*;
use serde::Deserialize;

use super::number::Real;

pub(super) type Place = Real<-300, 300>;
type Size = Real<1, 600>;

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Figure {
    /// Centre and radius.
    Disc(Place, Place, Size),
    /// Centre, radius and width.
    Ring(Place, Place, Size, Size),
    /// Centre, width and height.
    Box(Place, Place, Size, Size),
    /// Each end, with the radius there.
    Line(Place, Place, Size, Place, Place, Size),
    Polygon(Vec<(Place, Place)>),
}

fn point(x: Place, y: Place) -> Vec2 {
    Vec2::new(x.0, y.0)
}

/// How far along the segment from `from` to `to` its nearest point to `at` is, from 0 to 1.
fn nearest(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    ((at - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0)
}

impl Figure {
    pub fn distance(&self, at: Vec2) -> f32 {
        match *self {
            Self::Disc(x, y, radius) => at.distance(point(x, y)) - radius.0,
            Self::Ring(x, y, radius, width) => {
                (at.distance(point(x, y)) - radius.0).abs() - width.0 / 2.0
            }
            Self::Box(x, y, width, height) => {
                let outside = (at - point(x, y)).abs() - Vec2::new(width.0, height.0) / 2.0;
                outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
            }
            Self::Line(x, y, radius, to_x, to_y, to_radius) => {
                let (from, to) = (point(x, y), point(to_x, to_y));
                let along = nearest(at, from, to);
                at.distance(from + (to - from) * along)
                    - radius.0
                    - (to_radius.0 - radius.0) * along
            }
            Self::Polygon(ref corners) => {
                let (mut least, mut is_inside) = (f32::MAX, false);
                for (&(x, y), &(to_x, to_y)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    let (from, to) = (point(x, y), point(to_x, to_y));
                    least =
                        least.min(at.distance_squared(from + (to - from) * nearest(at, from, to)));
                    let is_crossed = (from.y > at.y) != (to.y > at.y);
                    is_inside ^=
                        is_crossed && ((to - from).perp_dot(at - from) > 0.0) == (to.y > from.y);
                }
                if is_inside { -least.sqrt() } else { least.sqrt() }
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        let around = |x, y, half: Vec2| Rect::from_center_half_size(point(x, y), half);
        match *self {
            Self::Disc(x, y, radius) => around(x, y, Vec2::splat(radius.0)),
            Self::Ring(x, y, radius, width) => around(x, y, Vec2::splat(radius.0 + width.0 / 2.0)),
            Self::Box(x, y, width, height) => around(x, y, Vec2::new(width.0, height.0) / 2.0),
            Self::Line(x, y, radius, to_x, to_y, to_radius) => around(x, y, Vec2::splat(radius.0))
                .union(around(to_x, to_y, Vec2::splat(to_radius.0))),
            Self::Polygon(ref corners) => {
                corners.iter().fold(Rect::EMPTY, |all, &(x, y)| all.union_point(point(x, y)))
            }
        }
    }

    /// What the figure counts towards a body's limit: 1, or for a polygon, 1 for each corner.
    pub fn cost(&self) -> usize {
        if let Self::Polygon(corners) = self { corners.len().max(1) } else { 1 }
    }
}
