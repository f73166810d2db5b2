//! Cutting the world into square cells.

use bevy::math::{IVec2, Rect, UVec2, Vec2};

use crate::{bullets::Zone, rounding::ROUNDER};

/// Rows whose cells are worked out together. Their working lists fit in the first cache.
pub(super) const BATCH: usize = 256;

/// Sorting orders rows by tiles of two to this power cells a side. A tile's line of four-byte
/// values is then one cache line.
const TILE_BITS: u32 = 4;

/// An area of the world, cut into square cells. A point outside it belongs to the nearest cell.
///
/// ```
/// use bevy::math::{IVec2, Rect, UVec2, Vec2};
/// use cachestorm::Cells;
///
/// let cells = Cells::new(Rect::new(-100.0, -50.0, 100.0, 50.0), 10.0);
/// assert_eq!((cells.size(), cells.of(Vec2::new(5.0, 99.0))), (UVec2::new(20, 10), IVec2::new(10, 9)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cells {
    min: Vec2,
    width: f32,
    per_unit: f32,
    size: UVec2,
    /// How far apart a grid's lines are stored. For four-byte values it is an odd number of cache
    /// lines, or the cells of one column would compete for the same few places in the cache.
    stride: u32,
}

impl Cells {
    /// The most cells along one side.
    pub const MAX_SIDE: u32 = 16_384;

    /// As many cells of this `width` as it takes to cover `area`.
    ///
    /// # Panics
    ///
    /// If either is not finite and positive, or if a side would have more than [`Self::MAX_SIDE`] cells.
    pub fn new(area: Rect, width: f32) -> Self {
        let size = (area.size() / width).ceil();
        assert!(
            width > 0.0
                && size.cmpge(Vec2::ONE).all()
                && size.cmple(Vec2::splat(Self::MAX_SIDE as f32)).all(),
            "cells of width {width} would cut {area:?} into {size}, and each side must have from 1 to {}",
            Self::MAX_SIDE
        );
        let size = size.as_uvec2();
        let stride = (size.x.div_ceil(16) | 1) * 16;
        Self { min: area.min, width, per_unit: width.recip(), size, stride }
    }

    /// How many cells there are across and up.
    pub fn size(self) -> UVec2 {
        self.size
    }

    /// The width of one cell, in world units.
    pub fn width(self) -> f32 {
        self.width
    }

    /// The area that the cells cover.
    pub fn area(self) -> Rect {
        Rect { min: self.min, max: self.min + self.size.as_vec2() * self.width }
    }

    /// The cell that holds `point`, counted from the bottom left.
    #[inline(always)]
    pub fn of(self, point: Vec2) -> IVec2 {
        let Vec2 { x, y } = self.in_cells(point);
        UVec2::new(floor_below(x, self.size.x), floor_below(y, self.size.y)).as_ivec2()
    }

    /// The middle of a cell, in the world.
    pub fn center(self, cell: IVec2) -> Vec2 {
        self.min + (cell.as_vec2() + 0.5) * self.width
    }

    /// Whether a cell is inside the area.
    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.as_uvec2().cmplt(self.size).all()
    }

    /// Each cell whose middle lies in `zone`, line by line from the bottom.
    pub fn within(self, zone: Zone) -> impl DoubleEndedIterator<Item = IVec2> {
        let (first, last) = (self.of(zone.bounds().min), self.of(zone.bounds().max));
        let all =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        all.filter(move |&cell| zone.contains(self.center(cell)))
    }

    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.stride as usize
    }

    /// A point's distance from the bottom left, in cell widths.
    #[inline(always)]
    pub(super) fn in_cells(self, point: Vec2) -> Vec2 {
        (point - self.min) * self.per_unit
    }

    #[inline(always)]
    pub(super) fn per_unit(self) -> f32 {
        self.per_unit
    }

    /// Cells are stored line by line, from the bottom.
    #[inline(always)]
    pub(super) fn index(self, point: Vec2) -> u32 {
        let cell = self.of(point).as_uvec2();
        cell.y * self.stride + cell.x
    }

    /// The `index` of each of up to `BATCH` points, in a loop that vectorises.
    #[inline(always)]
    pub(super) fn indices(self, x: &[f32], y: &[f32]) -> [u32; BATCH] {
        let mut indices = [0; BATCH];
        for ((index, &x), &y) in indices.iter_mut().zip(x).zip(y) {
            *index = self.index(Vec2::new(x, y));
        }
        indices
    }

    /// The number of the tile that holds `point`. It is less than `tiles`.
    #[inline(always)]
    pub(super) fn tile(self, point: Vec2) -> u32 {
        let cell = self.of(point).as_uvec2();
        (cell.y >> TILE_BITS) * ((self.size.x >> TILE_BITS) + 1) + (cell.x >> TILE_BITS)
    }

    pub(super) fn tiles(self) -> usize {
        ((self.size >> TILE_BITS) + 1).element_product() as usize
    }
}

/// Rounds down, into `0..count`. A NaN gives 0. A cast would do the same, but does not vectorise.
#[inline(always)]
fn floor_below(at: f32, count: u32) -> u32 {
    let last = (count as i32 - 1) as f32;
    let at = if at > 0.0 { at } else { 0.0 };
    let at = if at < last { at } else { last };
    let rounded = at + ROUNDER;
    rounded.to_bits() - ROUNDER.to_bits() - u32::from(rounded - ROUNDER > at)
}
