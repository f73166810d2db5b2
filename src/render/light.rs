//! What one row adds to a texel of the density image.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Palette;
use crate::bullets::{Style, Tint};

/// Red, green, blue and coverage, in 16 bits each, so that one addition does all four.
pub(super) type Light = u64;

/// The coverage of a row that just fills a texel.
pub(super) const FULL: f32 = 2048.0;
/// However small a row is, it covers this much of a texel, and so can be seen. The shader has it too.
const LEAST_COVERAGE: f32 = 1.0 / 128.0;
/// The most texels' worth that one row adds. It must leave each channel's top bit clear.
const MOST_COVERAGE: f32 = 4.0;
/// Points along each side of a cell, from which its mean colour is taken.
const PROBES: u32 = 8;

/// A table's own image, and its cells.
#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub image: &'a Image,
    pub cells: &'a [URect],
}

#[derive(Default)]
pub(super) struct Lights {
    /// The light of each style, indexed by `shape_index`.
    of_shapes: Vec<Light>,
    /// Each cell's mean colour, and its coverage at a radius of one. Empty for a table of shapes.
    cells: Vec<Vec4>,
    tints: [Vec4; Tint::ALL.len()],
    texel: f32,
}

impl Lights {
    /// One entry for each radius and tint. The rest are for each dimming of the 16 smallest radii.
    const UNDIMMED: u32 = 256 * 16;
    pub const SHAPE_INDICES: usize = 2 * Self::UNDIMMED as usize;

    /// `texel` is in world units.
    pub fn prepare(&mut self, palette: &Palette, art: Option<Art>, texel: f32) {
        self.cells.clear();
        if let Some(Art { image, cells }) = art {
            self.cells.extend(cells.iter().map(|&cell| mean_color(image, cell)));
        }
        let tints = palette.linear().map(|tint| Vec4::from(tint).with_w(1.0));
        if (self.tints, self.texel) != (tints, texel) {
            (self.tints, self.texel) = (tints, texel);
            self.of_shapes.clear();
            self.of_shapes.extend((0..Self::SHAPE_INDICES).map(|index| {
                let (quarters, dimming) = match index.checked_sub(Self::UNDIMMED as usize) {
                    Some(dimmed) => (dimmed / 16 % 16, dimmed / 256),
                    None => (index / 16, 0),
                };
                let (tint, left) =
                    (tints[(index % 16).min(tints.len() - 1)], 1.0 - dimming as f32 / 16.0);
                pack((tint * left * left).with_w(1.0) * PI, quarters as f32 / 4.0 / texel)
            }));
        }
    }

    /// `None` for a table with its own image, whose styles are too many to list.
    #[inline(always)]
    pub fn of_shapes(&self) -> Option<&[Light; Self::SHAPE_INDICES]> {
        self.of_shapes.first_chunk().filter(|_| self.cells.is_empty())
    }

    #[inline(always)]
    pub fn shape_index(style: Style) -> u32 {
        let ((tint, dimming), quarters) = (style.tint_and_dimming(), u32::from(style.quarters()));
        let dimming = if quarters < 16 { Self::UNDIMMED | dimming << 8 } else { 0 };
        dimming | quarters << 4 | tint
    }

    #[inline(always)]
    pub fn of(&self, style: Style) -> Light {
        match self.of_shapes() {
            Some(lights) => lights[Self::shape_index(style) as usize],
            None => self.of_sprite(style),
        }
    }

    fn of_sprite(&self, style: Style) -> Light {
        let cell = self.cells[usize::from(style.cell()).min(self.cells.len() - 1)];
        let tint = if style.is_tinted() { self.tints[style.tint() as usize] } else { Vec4::ONE };
        pack(cell * tint, style.radius() / self.texel)
    }
}

/// `color` is premultiplied by its coverage at a radius of one texel.
fn pack(color: Vec4, radius: f32) -> Light {
    let coverage = (color.w * radius * radius).clamp(LEAST_COVERAGE, MOST_COVERAGE);
    let light = (color / color.w).clamp(Vec4::ZERO, Vec4::ONE) * coverage * FULL + 0.5;
    if color.w > 0.0 { bytemuck::cast(light.to_array().map(|it| it as u16)) } else { 0 }
}

/// An image that cannot be read, such as a compressed one, counts as white.
fn mean_color(image: &Image, cell: URect) -> Vec4 {
    let cell = cell.intersect(URect::from_corners(UVec2::ZERO, image.size()));
    let probe = |nth: u32| {
        let at = cell.min
            + (UVec2::new(nth % PROBES, nth / PROBES) * 2 + 1) * cell.size() / (2 * PROBES);
        let color = image.get_color_at(at.x, at.y).unwrap_or(Color::WHITE).to_linear();
        color.to_vec3().extend(1.0) * color.alpha
    };
    let size = cell.size().max(UVec2::ONE).as_vec2();
    let area = 4.0 * size.min_element() / size.max_element();
    (0..PROBES * PROBES).map(probe).sum::<Vec4>() / (PROBES * PROBES) as f32 * area
}
