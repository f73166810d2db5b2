//! Draws a backdrop in perspective, from above. The ground is at z = 0, and fades with distance.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::canvas::Canvas;
use crate::bullets::heading;

/// The eye's distance from the origin. At that depth, one unit of the ground is one of the field.
const EYE: f32 = 520.0;
/// Nothing is drawn nearer or further than these.
const DEPTHS: (f32, f32) = (90.0, 1_500.0);
/// The most that a linear colour channel of the backdrop reaches. A bullet's reaches 1.
pub(super) const BRIGHTEST: f32 = 0.15;

pub(super) struct Perspective<'a> {
    pub canvas: &'a mut Canvas,
    pub color: Vec3,
    /// In world units.
    pub line_width: f32,
    pitch: Vec2,
    roll: Vec2,
}

impl<'a> Perspective<'a> {
    pub fn new(canvas: &'a mut Canvas, color: Vec3, line_width: f32) -> Self {
        Self { canvas, color, line_width, pitch: Vec2::X, roll: Vec2::X }
    }

    /// Turns the view, in radians: `pitch` up from straight down, and `roll` anticlockwise.
    pub fn aim(&mut self, pitch: f32, roll: f32) {
        (self.pitch, self.roll) = (heading(pitch), heading(roll));
    }

    fn depth(&self, at: Vec3) -> f32 {
        EYE + at.y * self.pitch.y - at.z * self.pitch.x
    }

    fn project(&self, at: Vec3) -> Vec2 {
        let flat = Vec2::new(at.x, at.y * self.pitch.x + at.z * self.pitch.y);
        self.canvas.area.center() + self.roll.rotate(flat) * EYE / self.depth(at).max(DEPTHS.0)
    }

    /// The colour of a point, or `None` if it is out of sight. `light` is from 0 to 1.
    fn shade(&self, at: Vec3, light: f32) -> Option<Vec3> {
        let depth = self.depth(at);
        let clearness = ((DEPTHS.1 - depth) / (DEPTHS.1 - EYE)).min(1.0);
        (depth > DEPTHS.0 && clearness > 0.0)
            .then(|| self.color * BRIGHTEST * light.min(1.0) * clearness * clearness)
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, light: f32) {
        if let Some(color) = self.shade((from + to) / 2.0, light) {
            self.canvas.line(self.project(from), self.project(to), self.line_width, color);
        }
    }

    pub fn quad(&mut self, corners: [Vec3; 4], light: f32) {
        if let Some(color) = self.shade((corners[0] + corners[2]) / 2.0, light) {
            self.canvas.polygon(&corners.map(|it| self.project(it)), color);
        }
    }

    /// A box on the ground, with `light` on its top. Draw the far ones and the outer ones first.
    pub fn block(&mut self, center: Vec2, size: Vec2, height: f32, light: f32) {
        let foot = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|it| (center + Vec2::from(it) * size / 2.0).extend(0.0));
        let top = foot.map(|it| it.with_z(height));
        for (from, to, share) in [(0, 1, 0.35), (1, 2, 0.2), (2, 3, 0.35), (3, 0, 0.2)] {
            let [a, b, c] = [foot[from], foot[to], top[to]].map(|it| self.project(it));
            if (b - a).perp_dot(c - a) > 0.0 {
                self.quad([foot[from], foot[to], top[to], top[from]], 0.02 + light * share);
            }
        }
        self.quad(top, light);
        (0..4).for_each(|side| self.line(top[side], top[(side + 1) % 4], 0.2 + 1.5 * light));
    }

    /// A part of a ring around `center`, between two radii and two angles, which are in turns.
    pub fn sector(
        &mut self,
        center: Vec3,
        (inner, outer): (f32, f32),
        (from, to): (f32, f32),
        light: f32,
    ) {
        let steps = ((to - from) * 48.0).ceil().max(1.0);
        let at = |radius: f32, step: f32| {
            center + (heading(TAU * (from + (to - from) * step / steps)) * radius).extend(0.0)
        };
        for step in (0..steps as u32).map(|it| it as f32) {
            if inner == outer {
                self.line(at(inner, step), at(inner, step + 1.0), light);
            } else {
                self.quad(
                    [
                        at(inner, step),
                        at(outer, step),
                        at(outer, step + 1.0),
                        at(inner, step + 1.0),
                    ],
                    light,
                );
            }
        }
    }
}
