//! Packing a row into the 8, 12 or 20 bytes that the shader needs of it.
//!
//! A screen shows far less than an `f32` can hold. So a position is kept to a sixteenth of a pixel from
//! the middle of the view, and an age only as far as it changes the look. The shader's `unpack` is the
//! other half of this file.

use bevy::prelude::*;

use super::BulletView;
use crate::{
    bullets::{Bullet, CommonColumns, Kernel, Sheet, Style},
    rounding::ROUNDER,
};

/// A packed position is within this many steps of the origin.
const MOST_STEPS: f32 = 32_767.0;
const STEPS_PER_PIXEL: f32 = 16.0;
/// In `Format::Small`, the largest radius and the fastest speed along an axis, in pixels.
const SMALL_RADIUS: f32 = 16.0;
const SMALL_SPEED: f32 = 32.0;
/// Such a row draws nothing this far from its position. So one that is too far off screen for its
/// position to be packed can be moved to the nearest position that can.
const REACH_PIXELS: f32 = 6.0 * SMALL_RADIUS + SMALL_SPEED;
/// The view can move this far, or zoom in this much, before the rows must be packed again.
const SPARE_PIXELS: f32 = 32.0;
const SPARE_ZOOM: f32 = 1.1;
/// The steps of a packed velocity in one pixel a tick. A speck has 31 of them in each direction.
const SPECK_SPEED_STEPS: f32 = 8.0;
const SMALL_SPEED_STEPS: f32 = 1_024.0;
/// A shape that spins looks the same again after this many ticks. The shader's `outline` sees to that.
const SPIN_TICKS: u32 = 157;

/// How a batch's rows are packed. All of them get the widest format that any of them needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Format {
    /// For slow rows whose radius is at most a pixel, and which therefore show no shape or direction.
    #[default]
    Speck,
    Small,
    /// It has the position and the velocity whole.
    Large,
}

impl Format {
    pub const fn bytes(self) -> usize {
        [8, 12, 20][self as usize]
    }
}

/// Some consecutive rows of a batch.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Columns(CommonColumns<'a>),
    List(&'a [Bullet]),
}

impl Piece<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.x.len(),
            Self::List(list) => list.len(),
        }
    }
}

/// What was learnt of the rows while they were packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Survey {
    /// If it is wider than the format that was used, the rows must be packed again.
    pub needs: Format,
    pub in_view: usize,
}

/// All that decides a row's bytes, besides the row and the format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Packing {
    pub origin: Vec2,
    /// World units in one step of a position.
    step: f32,
    units_per_pixel: f32,
    /// The rows in this are counted.
    counted: Rect,
    now: u32,
    /// For a table with its own image: the ticks in a frame of its animation, and the frames.
    animation: Option<(f32, f32)>,
}

impl Packing {
    pub fn new(view: &BulletView, counted: Rect, sheet: Option<Sheet>, now: u32) -> Self {
        let units_per_pixel = view.units_per_pixel;
        let reach = view.unclipped.half_size().max_element()
            + (REACH_PIXELS + SPARE_PIXELS) * units_per_pixel;
        Self {
            origin: view.unclipped.center(),
            step: (units_per_pixel / STEPS_PER_PIXEL).max(reach / MOST_STEPS),
            units_per_pixel,
            counted,
            now,
            animation: sheet.map(|it| (it.ticks_per_frame.max(1).into(), it.frames.max(1).into())),
        }
    }

    /// Whether rows that were packed with this can be drawn in place of ones packed with `wanted`.
    pub fn serves(&self, wanted: &Self, view: &BulletView) -> bool {
        let reach = self.step * MOST_STEPS - REACH_PIXELS * self.units_per_pixel;
        let shown = Rect::from_center_half_size(self.origin, Vec2::splat(reach));
        (self.now, self.animation) == (wanted.now, wanted.animation)
            && self.units_per_pixel <= SPARE_ZOOM * wanted.units_per_pixel
            && shown.union(view.unclipped) == shown
    }

    /// What the shader multiplies a position by, and a velocity, to get world units.
    pub fn scales(&self, format: Format) -> [f32; 2] {
        match format {
            Format::Speck => [self.step * MOST_STEPS, self.units_per_pixel / SPECK_SPEED_STEPS],
            Format::Small => [self.step * MOST_STEPS, self.units_per_pixel / SMALL_SPEED_STEPS],
            Format::Large => [1.0, 1.0],
        }
    }

    /// Packs as many of the piece's rows as `out` has room for.
    pub fn pack(&self, format: Format, piece: Piece, out: &mut [u8], kernel: Kernel) -> Survey {
        kernel.vectorize(
            #[inline(always)]
            || match (format, self.animation) {
                (Format::Speck, _) => self.each(piece, out, AsSpeck),
                (Format::Small, None) => self.each(piece, out, AsSmall::<false>),
                (Format::Small, Some(_)) => self.each(piece, out, AsSmall::<true>),
                (Format::Large, _) => self.each(piece, out, AsLarge),
            },
        )
    }

    #[inline(always)]
    fn each<const WORDS: usize>(
        self,
        piece: Piece,
        out: &mut [u8],
        packer: impl Packer<WORDS>,
    ) -> Survey {
        let out = out.as_chunks_mut::<4>().0.as_chunks_mut::<WORDS>().0;
        let mut extremes = Extremes::default();
        match piece {
            Piece::Columns(columns) => {
                let columns = columns.span(0..out.len());
                for (nth, out) in out.iter_mut().enumerate() {
                    *out = self.one(columns.bullet(nth), &mut extremes, &packer);
                }
            }
            Piece::List(list) => {
                for (out, &row) in out.iter_mut().zip(list) {
                    *out = self.one(row, &mut extremes, &packer);
                }
            }
        }
        Survey { needs: self.format_for(&extremes), in_view: extremes.in_view as usize }
    }

    #[inline(always)]
    fn one<const WORDS: usize>(
        &self,
        row: Bullet,
        extremes: &mut Extremes,
        packer: &impl Packer<WORDS>,
    ) -> [[u8; 4]; WORDS] {
        let (Rect { min, max }, Bullet { x, y, vx, vy, style, .. }) = (self.counted, row);
        extremes.in_view += u32::from((min.x <= x) & (x <= max.x) & (min.y <= y) & (y <= max.y));
        // The bits of two magnitudes compare as they do, and a maximum of integers vectorises.
        extremes.speed = extremes.speed.max(vx.abs().to_bits()).max(vy.abs().to_bits());
        extremes.quarters = extremes.quarters.max(style.quarters().into());
        extremes.bars |= u32::from(style.is_bar());
        bytemuck::cast_slice(&packer.words(self, row)).try_into().unwrap_or([[0; 4]; WORDS])
    }

    fn format_for(&self, extremes: &Extremes) -> Format {
        let [radius, speed] = [extremes.quarters as f32 / 4.0, f32::from_bits(extremes.speed)]
            .map(|units| units / self.units_per_pixel);
        let is_speck = radius <= 1.0 && extremes.quarters < 64 && speed <= 31.0 / SPECK_SPEED_STEPS;
        // A laser's bars must meet exactly.
        match radius <= SMALL_RADIUS && speed <= SMALL_SPEED && extremes.bars == 0 {
            true if is_speck && self.animation.is_none() => Format::Speck,
            true => Format::Small,
            false => Format::Large,
        }
    }

    #[inline(always)]
    fn position(&self, row: Bullet) -> u32 {
        let along = |at: f32, origin: f32| {
            let steps = (at - origin) * self.step.recip();
            // Unlike `clamp`, these also put a position that is not a number off screen.
            let steps = if steps > -MOST_STEPS { steps } else { -MOST_STEPS };
            nearest(if steps < MOST_STEPS { steps } else { MOST_STEPS })
        };
        along(row.x, self.origin.x) & 0xffff | along(row.y, self.origin.y) << 16
    }

    /// Up to 7, after which it no longer affects the look.
    #[inline(always)]
    fn ticks_left(&self, row: Bullet) -> u32 {
        (row.expires.max(self.now) - self.now).min(7)
    }

    /// A byte each for the shape or cell, the colour, the radius and the age.
    #[inline(always)]
    fn look(&self, row: Bullet, is_sprite: bool) -> u32 {
        let (style, age) = (row.style, self.now.wrapping_sub(row.born));
        // Floats divide in vectors, and integers do not. These are exact up to 2²².
        let quotient = |value: f32, by: f32| (value + 0.5) * by.recip() - 0.5 + ROUNDER - ROUNDER;
        let remainder = |value: f32, by: f32| nearest(value - by * quotient(value, by)) & 0xff;
        let ticks = (age & 0x1f_ffff) as i32 as f32;
        let (cell, flag, ticks_left, age) = if is_sprite {
            let (ticks_per_frame, frames) = self.animation.unwrap_or_default();
            let frame = remainder(quotient(ticks, ticks_per_frame), frames);
            (style.cell().into(), !style.is_tinted(), u32::from(age > 0), frame)
        } else {
            // An old shape's age goes round the byte's last `SPIN_TICKS` values.
            let first = 256 - SPIN_TICKS;
            let lap = remainder(ticks + (SPIN_TICKS - first) as f32, SPIN_TICKS as f32);
            (bits(style) & 0xff, style.is_highlighted(), self.ticks_left(row), age.min(first + lap))
        };
        cell | bits(style) & 0x00ff_0f00 | u32::from(flag) << 12 | ticks_left << 13 | age << 24
    }
}

#[derive(Default)]
struct Extremes {
    in_view: u32,
    speed: u32,
    quarters: u32,
    bars: u32,
}

/// A type for each format, so that each gets a loop of its own with no branch in it.
trait Packer<const WORDS: usize> {
    fn words(&self, packing: &Packing, row: Bullet) -> [u32; WORDS];
}

struct AsSpeck;
struct AsSmall<const IS_SPRITE: bool>;
struct AsLarge;

impl Packer<2> for AsSpeck {
    #[inline(always)]
    fn words(&self, packing: &Packing, row: Bullet) -> [u32; 2] {
        let speed = |speed: f32| nearest(speed * (SPECK_SPEED_STEPS / packing.units_per_pixel));
        let (style, age) = (bits(row.style), packing.now.wrapping_sub(row.born).min(7));
        let look =
            style >> 4 & 0xff | style >> 8 & 0x3f00 | age << 14 | packing.ticks_left(row) << 17;
        [packing.position(row), look | (speed(row.vx) & 63) << 20 | speed(row.vy) << 26]
    }
}

impl<const IS_SPRITE: bool> Packer<3> for AsSmall<IS_SPRITE> {
    #[inline(always)]
    fn words(&self, packing: &Packing, row: Bullet) -> [u32; 3] {
        let speed = |speed: f32| half_float(speed * (SMALL_SPEED_STEPS / packing.units_per_pixel));
        [packing.position(row), speed(row.vx) | speed(row.vy) << 16, packing.look(row, IS_SPRITE)]
    }
}

impl Packer<5> for AsLarge {
    #[inline(always)]
    fn words(&self, packing: &Packing, row: Bullet) -> [u32; 5] {
        let (x, y) = (row.x - packing.origin.x, row.y - packing.origin.y);
        let look = packing.look(row, packing.animation.is_some());
        [x.to_bits(), y.to_bits(), row.vx.to_bits(), row.vy.to_bits(), look]
    }
}

#[inline(always)]
fn bits(style: Style) -> u32 {
    bytemuck::cast(style)
}

/// The low 22 bits are the nearest whole number, in two's complement.
#[inline(always)]
fn nearest(value: f32) -> u32 {
    (value + ROUNDER).to_bits()
}

/// The nearest 16-bit float to a value within its range.
#[inline(always)]
fn half_float(value: f32) -> u32 {
    const LOST_EXPONENT: u32 = (127 - 15) << 23;
    let magnitude = (value.abs().to_bits() + 0x1000).saturating_sub(LOST_EXPONENT) >> 13;
    value.to_bits() >> 16 & 0x8000 | magnitude & 0x7fff
}
