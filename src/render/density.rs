//! The density image: rows are added up texel by texel, and the sums then become colours.

use bevy::prelude::*;

use super::{
    BulletView,
    light::{FULL, Light},
};
use crate::bullets::{BLOCK, Strategy, parallel, prefetch};
use crate::rounding::ROUNDER;

/// A view with more pixels than this gets larger texels. Each thread holds eight bytes a texel.
const MOST_TEXELS: f32 = 1_100_000.0;
/// Every adapter takes a texture this long.
const LONGEST_SIDE: f32 = 2_040.0;
/// A speck hides only this share of what it covers, so a crowd of them glows. The shader has it too.
const SPECK_OPACITY: f32 = 0.35;
/// The radius that the shader draws a speck at.
const SPECK_PIXELS: f32 = 0.75;
/// The sides of the image, and of its lit part, are multiples of this, since a new size needs a new texture.
const STEP: u32 = BLOCK as u32;
/// Lines in one piece of parallel work.
const LINES: usize = 16;

/// Where the image lies in the world. Its rows run upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grid {
    origin: Vec2,
    /// The side of a texel, in world units.
    pub texel: f32,
    per_unit: f32,
    /// The texels that the view needs, and that rounded up to whole steps.
    used: UVec2,
    pub size: UVec2,
    /// The share of what a row covers that it hides.
    opacity: f32,
}

impl Grid {
    /// A texel is a pixel, or as wide as a row of `radius` if that is more. Then a row looks the
    /// same size, and as bright, as its instance would.
    pub fn over(area: Rect, view: &BulletView, radius: f32) -> Self {
        let (pixel, size) = (view.units_per_pixel, area.size());
        let finest =
            (size.element_product() / MOST_TEXELS).sqrt().max(size.max_element() / LONGEST_SIDE);
        let texel = ((finest / pixel).ceil().max(1.0) * pixel).max(2.0 * radius);
        // Pixel-sized texels align with pixels. Larger ones align with the world, to avoid crawl.
        let anchor = if texel == pixel { view.unclipped.min } else { Vec2::ZERO };
        let origin = anchor + ((area.min - anchor) / texel).floor() * texel;
        let drawn = (radius / (SPECK_PIXELS * pixel)).min(1.0);
        let used =
            ((area.max - origin) / texel).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(2_048));
        Self {
            origin,
            texel,
            per_unit: texel.recip(),
            used,
            size: used.map(|it| it.next_multiple_of(STEP)),
            opacity: SPECK_OPACITY.lerp(1.0, drawn * drawn),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + self.size.as_vec2() * self.texel }
    }

    /// The part of the image that must be drawn to show the texels from `lit.min` to `lit.max`.
    fn part_for(&self, lit: URect) -> URect {
        // A dark texel is kept on every side, for the filter.
        let (min, max) = (lit.min.saturating_sub(UVec2::ONE), lit.max + 1);
        URect { min: min / STEP * STEP, max: (max / STEP * STEP + STEP).min(self.size) }
    }

    pub fn len(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The sums have a block of spare texels, so that a row outside the image needs no branch.
    pub fn sums_len(&self) -> usize {
        self.len() + BLOCK
    }

    /// The texel at a position, and whether the image has it.
    #[inline(always)]
    pub fn texel_at(&self, x: f32, y: f32) -> (UVec2, bool) {
        let along = |at: f32, origin: f32| {
            ((at - origin) * self.per_unit - 0.5 + ROUNDER)
                .to_bits()
                .wrapping_sub(ROUNDER.to_bits())
        };
        let (across, up) = (along(x, self.origin.x), along(y, self.origin.y));
        (UVec2::new(across, up), (across < self.used.x) & (up < self.used.y))
    }

    #[inline(always)]
    pub fn index(&self, texel: UVec2) -> u32 {
        texel.y.wrapping_mul(self.size.x).wrapping_add(texel.x)
    }

    /// Turns each thread's sums into one image of premultiplied, linear RGBA, and zeroes them. The image
    /// is only the part round the `lit` texels, and the result says where that lies.
    pub fn resolve(
        &self,
        lit: URect,
        sums: &mut [Vec<Light>],
        image: &mut Vec<u32>,
        strategy: Strategy,
    ) -> Self {
        let (part, stride) = (self.part_for(lit), self.size.x as usize);
        let (width, left) = (part.width() as usize, part.min.x as usize);
        image.resize(part.size().element_product() as usize, 0);
        let threads = strategy.threads_for(image.len());
        let mut bands = Vec::from_iter(sums.iter_mut().map(|sums| {
            sums[self.len()..].fill(0);
            sums[part.min.y as usize * stride..].chunks_mut(LINES * stride)
        }));
        let work = image
            .chunks_mut(LINES * width)
            .map(|image| (image, Vec::from_iter(bands.iter_mut().filter_map(Iterator::next))));
        parallel::for_each(threads, work, |(image, mut sums)| {
            strategy.kernel.vectorize(
                #[inline(always)]
                || {
                    for (y, line) in image.chunks_mut(width).enumerate() {
                        resolve_line(self.opacity, &mut sums, y * stride + left, line);
                    }
                },
            );
        });
        Self { origin: self.origin + part.min.as_vec2() * self.texel, size: part.size(), ..*self }
    }
}

/// Rows on their way into the sums. A row's texel is seldom in the cache, so it is fetched when the
/// row arrives, and its light is added 64 rows later.
pub(super) struct LightQueue {
    texels: [u32; BLOCK],
    lights: [Light; BLOCK],
    next: usize,
}

impl Default for LightQueue {
    fn default() -> Self {
        Self { texels: [0; BLOCK], lights: [0; BLOCK], next: 0 }
    }
}

impl LightQueue {
    #[inline(always)]
    pub fn add(&mut self, sums: &mut [Light], texel: u32, light: Light) {
        self.next = (self.next + 1) % BLOCK;
        self.add_waiting(self.next, sums, texel);
        (self.texels[self.next], self.lights[self.next]) = (texel, light);
    }

    #[inline(always)]
    pub fn add_block(
        &mut self,
        sums: &mut [Light],
        texels: &[u32; BLOCK],
        light: impl Fn(usize) -> Light,
    ) {
        for (slot, &texel) in texels.iter().enumerate() {
            self.add_waiting(slot, sums, texel);
            self.lights[slot] = light(slot);
        }
        self.texels = *texels;
    }

    pub fn flush(&mut self, sums: &mut [Light]) {
        if !sums.is_empty() {
            self.add_block(sums, &[0; BLOCK], |_| 0);
        }
    }

    /// A texel with a full channel takes no more, and so keeps its hue.
    #[inline(always)]
    fn add_waiting(&self, slot: usize, sums: &mut [Light], later_texel: u32) {
        prefetch(sums, later_texel as usize);
        let sum = &mut sums[self.texels[slot] as usize];
        let more = *sum + self.lights[slot];
        if more & 0x8000_8000_8000_8000 == 0 {
            *sum = more;
        }
    }
}

#[inline(always)]
fn resolve_line(opacity: f32, sums: &mut [&mut [Light]], start: usize, image: &mut [u32]) {
    for (first, image) in (start..).step_by(BLOCK).zip(image.chunks_mut(BLOCK)) {
        let mut total: [Light; BLOCK] = [0; BLOCK];
        for sums in &mut *sums {
            let Some(block) = sums[first..].first_chunk_mut::<BLOCK>() else { continue };
            if block.iter().fold(0, |any, sum| any | sum) != 0 {
                let channels = bytemuck::cast_slice_mut::<_, u16>(&mut total).iter_mut();
                for (total, more) in channels.zip(bytemuck::cast_slice(block)) {
                    *total = total.saturating_add(*more);
                }
                *block = [0; BLOCK];
            }
        }
        if total.iter().fold(0, |any, sum| any | sum) == 0 {
            image.fill(0);
            continue;
        }
        for (texel, &[red_green, blue_coverage]) in
            image.iter_mut().zip(bytemuck::cast_slice::<_, [u32; 2]>(&total))
        {
            let channel = |bits: u32| (bits & 0xffff) as i32 as f32;
            let hidden = channel(blue_coverage >> 16) * opacity;
            // Rows that overlap hide each other, so the light levels off as blending would have it.
            let gain = 255.0 / (FULL * FULL + hidden * hidden).sqrt();
            let byte = |value: f32| ((value * gain + 8_388_608.0).to_bits() & 0xffff).min(255);
            *texel = byte(channel(red_green))
                | byte(channel(red_green >> 16)) << 8
                | byte(channel(blue_coverage)) << 16
                | byte(hidden) << 24;
        }
    }
}
