//! The pen that draws lines and outlines, glowing or flat, among the tables.

use std::f32::consts::TAU;

use bevy::{math::Affine2, prelude::*};
use bytemuck::{Pod, Zeroable};

use crate::bullets::heading;

/// One instance. The shader's `Stroke` has the same fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stroke {
    from: [f32; 2],
    to: [f32; 2],
    /// sRGBA.
    color: [u8; 4],
    /// Negative for flat paint, with no halo.
    width: f32,
}

/// Draws lines, from [`Strokes`](crate::Strokes). Widths are in world units.
pub struct Pen<'a> {
    out: &'a mut Vec<Stroke>,
    frame: Affine2,
    color: [u8; 4],
    width: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(out: &'a mut Vec<Stroke>) -> Self {
        Self { out, frame: Affine2::IDENTITY, color: [255; 4], width: 1.5 }
    }

    /// Moves, turns and scales the points that follow.
    pub fn place(&mut self, origin: Vec2, radians: f32, scale: f32) -> &mut Self {
        self.frame = Affine2::from_scale_angle_translation(Vec2::splat(scale), radians, origin);
        self
    }

    /// Glowing ink.
    pub fn ink(&mut self, color: Color, width: f32) -> &mut Self {
        (self.color, self.width) = (color.to_srgba().to_u8_array(), width);
        self
    }

    /// Flat paint, with no halo.
    pub fn paint(&mut self, color: Color, width: f32) -> &mut Self {
        self.ink(color, -width)
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        let [from, to] = [from, to].map(|point| self.frame.transform_point2(point).into());
        self.out.push(Stroke { from, to, color: self.color, width: self.width });
        self
    }

    /// A disc as wide as the ink.
    pub fn dot(&mut self, center: Vec2) -> &mut Self {
        self.line(center, center)
    }

    /// A line from each point to the next.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        points.into_iter().reduce(|from, to| {
            self.line(from, to);
            to
        });
        self
    }

    /// A path, and its reflection in the y axis.
    pub fn mirrored(&mut self, points: &[[f32; 2]]) -> &mut Self {
        self.path(points.iter().map(|&[x, y]| Vec2::new(x, y)));
        self.path(points.iter().map(|&[x, y]| Vec2::new(-x, y)))
    }

    /// A regular polygon, with a corner at `radians`.
    pub fn polygon(&mut self, center: Vec2, radius: f32, sides: u32, radians: f32) -> &mut Self {
        let corner = |index: u32| heading(radians + TAU * index as f32 / sides as f32);
        self.path((0..=sides).map(|index| center + corner(index) * radius))
    }

    /// The outline of a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32) -> &mut Self {
        self.arc(center, radius, 0.0, TAU)
    }

    /// An arc from `start` through `angle`, in radians anticlockwise.
    pub fn arc(&mut self, center: Vec2, radius: f32, start: f32, angle: f32) -> &mut Self {
        let drawn = radius * self.frame.matrix2.x_axis.length();
        let steps = (angle.abs() * drawn.sqrt() * 0.9).clamp(3.0, 128.0) as u32;
        let along = |step: u32| heading(start + angle * step as f32 / steps as f32);
        self.path((0..=steps).map(|step| center + along(step) * radius))
    }

    /// The outline of a rectangle.
    pub fn rect(&mut self, Rect { min, max }: Rect) -> &mut Self {
        self.path([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min])
    }
}
