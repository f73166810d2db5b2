//! The density image: rows are added up texel by texel, and the sums then become colours.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    BulletView,
    light::{FULL, Light},
};
use crate::bullets::{BLOCK, Kernel, parallel, prefetch};
use crate::rounding::ROUNDER;

/// A view with more pixels than this gets larger texels. Each thread holds eight bytes a texel.
const MOST_TEXELS: f32 = 1_100_000.0;
/// Every adapter takes a texture this long.
const LONGEST_SIDE: f32 = 2_040.0;
/// A speck hides only this share of what it covers, so a crowd of them glows. The shader has it too.
const SPECK_OPACITY: f32 = 0.35;
/// The radius that the shader draws a speck at.
const SPECK_PIXELS: f32 = 0.75;
/// Texels in one piece of parallel work.
const CHUNK: usize = 32_768;

/// Where the image lies in the world. Its rows run upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grid {
    origin: Vec2,
    /// The side of a texel, in world units.
    pub texel: f32,
    per_unit: f32,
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
        Self {
            origin,
            texel,
            per_unit: texel.recip(),
            size: ((area.max - origin) / texel)
                .ceil()
                .as_uvec2()
                .clamp(UVec2::ONE, UVec2::splat(2_048)),
            opacity: SPECK_OPACITY.lerp(1.0, drawn * drawn),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + self.size.as_vec2() * self.texel }
    }

    /// The band of rows that holds all the light in `image`, and that part of it. Only this is
    /// drawn. It changes in coarse steps, since a new size needs a new texture.
    pub fn lit_band(&self, image: &[u32]) -> (Self, Range<usize>) {
        const STEP: usize = 64;
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let is_lit = |row: &[u32]| row.iter().fold(0, |any, texel| any | texel) != 0;
        let lowest = image.chunks(width).position(is_lit).unwrap_or(0);
        let highest = image.chunks(width).rposition(is_lit).unwrap_or(0);
        // A dark row is kept on either side, for the filter.
        let (first, end) = (
            lowest.saturating_sub(1) / STEP * STEP,
            (highest + 2).next_multiple_of(STEP).min(height),
        );
        let origin = self.origin + Vec2::Y * first as f32 * self.texel;
        (
            Self { origin, size: self.size.with_y((end - first) as u32), ..*self },
            first * width..end * width,
        )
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
    pub fn index(&self, x: f32, y: f32) -> (u32, bool) {
        let along = |at: f32, origin: f32| {
            ((at - origin) * self.per_unit - 0.5 + ROUNDER)
                .to_bits()
                .wrapping_sub(ROUNDER.to_bits())
        };
        let (across, up) = (along(x, self.origin.x), along(y, self.origin.y));
        (
            up.wrapping_mul(self.size.x).wrapping_add(across),
            (across < self.size.x) & (up < self.size.y),
        )
    }
}

/// Light on its way into the sums. A row's texel is seldom in the cache, so it is fetched when the
/// row arrives, and the light is added 64 rows later.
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
        self.replace(self.next, sums, texel, light);
    }

    #[inline(always)]
    pub fn add_block(
        &mut self,
        sums: &mut [Light],
        texels: &[u32; BLOCK],
        light: impl Fn(usize) -> Light,
    ) {
        for (slot, &texel) in texels.iter().enumerate() {
            self.replace(slot, sums, texel, light(slot));
        }
    }

    pub fn flush(&mut self, sums: &mut [Light]) {
        if !sums.is_empty() {
            self.add_block(sums, &[0; BLOCK], |_| 0);
        }
    }

    #[inline(always)]
    fn replace(&mut self, slot: usize, sums: &mut [Light], texel: u32, light: Light) {
        prefetch(sums, texel as usize);
        add(&mut sums[self.texels[slot] as usize], self.lights[slot]);
        (self.texels[slot], self.lights[slot]) = (texel, light);
    }
}

/// A texel with a full channel takes no more, and so keeps its hue.
#[inline(always)]
fn add(sum: &mut Light, light: Light) {
    let more = *sum + light;
    *sum = if more & 0x8000_8000_8000_8000 == 0 { more } else { *sum };
}

/// Turns each thread's sums into one image of premultiplied, linear RGBA, and zeroes them.
pub(super) fn resolve(
    grid: &Grid,
    sums: &mut [Vec<Light>],
    image: &mut Vec<u32>,
    kernel: Kernel,
    threads: usize,
) {
    image.resize(grid.len(), 0);
    sums.iter_mut().for_each(|sums| sums[grid.len()..].fill(0));
    let mut chunks: Vec<_> = sums.iter_mut().map(|sums| sums.chunks_mut(CHUNK)).collect();
    let work = image
        .chunks_mut(CHUNK)
        .map(|image| (image, chunks.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()));
    parallel::for_each(threads, work, |(image, mut sums)| {
        kernel.vectorize(
            #[inline(always)]
            || resolve_chunk(grid.opacity, &mut sums, image),
        );
    });
}

#[inline(always)]
fn resolve_chunk(opacity: f32, sums: &mut [&mut [Light]], image: &mut [u32]) {
    for (first, image) in (0..).step_by(BLOCK).zip(image.chunks_mut(BLOCK)) {
        let mut total: [Light; BLOCK] = [0; BLOCK];
        for sums in &mut *sums {
            // The spare texels make the last block whole.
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
