//! A flat spatial grid: which of many boxes might hold a point.

use bevy::math::{Rect, UVec2, Vec2};

/// Two flat lists in place of a list for each cell, rebuilt by a counting sort.
#[derive(Default)]
pub(crate) struct Grid {
    origin: Vec2,
    cells_per_unit: f32,
    size: UVec2,
    /// Cell `n` owns `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Grid {
    /// Files each box, by its index, in every cell that it overlaps. Whatever lies outside `area`
    /// counts as lying in the nearest cell.
    pub fn rebuild(&mut self, area: Rect, cell_size: f32, boxes: &[Rect]) {
        (self.origin, self.cells_per_unit) = (area.min, 1.0 / cell_size);
        self.size = (area.size() / cell_size).ceil().as_uvec2().max(UVec2::ONE);
        self.starts.clear();
        self.starts.resize(self.size.element_product() as usize + 1, 0);
        for &rect in boxes {
            self.cells_under(rect).for_each(|cell| self.starts[cell] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each entry now marks its cell's end. Filling backwards walks it down to the start.
        self.members.resize(total as usize, 0);
        for (index, &rect) in boxes.iter().enumerate().rev() {
            for cell in self.cells_under(rect) {
                self.starts[cell] -= 1;
                self.members[self.starts[cell] as usize] = index as u32;
            }
        }
    }

    /// The indices, rising, of the boxes that overlap the cell of `point`. Rebuild first.
    #[inline]
    pub fn near(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let at = self.coordinates(point);
        let cell = (at.y * self.size.x + at.x) as usize;
        let members = &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        members.iter().map(|&index| index as usize)
    }

    fn cells_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (min, max, width) =
            (self.coordinates(rect.min), self.coordinates(rect.max), self.size.x);
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| (y * width + x) as usize))
    }

    #[inline]
    fn coordinates(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_unit).as_uvec2().min(self.size - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bullets::Key;

    #[test]
    fn it_finds_what_all_pairs_would_and_offers_far_fewer() {
        let point = |key: Key| Vec2::new(key.child(1).signed(), key.child(2).signed()) * 300.0;
        let square =
            |key: Key| Rect::from_center_size(point(key), Vec2::splat(key.fraction() * 90.0));
        let mut grid = Grid::default();
        for count in [200, 0, 50] {
            let boxes: Vec<_> = (0..count).map(Key::new).map(square).collect();
            grid.rebuild(Rect::new(-240.0, -280.0, 240.0, 280.0), 40.0, &boxes);
            let mut offered = 0;
            for point in (1000..2000).map(Key::new).map(point) {
                let holds = |&index: &usize| boxes[index].contains(point);
                assert!(grid.near(point).filter(holds).eq((0..boxes.len()).filter(holds)));
                offered += grid.near(point).count();
            }
            assert!(offered <= 1000 * boxes.len() / 10);
        }
    }
}
