//! A flat spatial grid: which of many circles a moving bullet may have met.

use std::ops::Range;

use bevy::math::Vec2;

use crate::{bullets::Hitbox, rounding::ROUNDER};

/// Rows that are looked up together. Their working lists fit in the L1 cache.
pub(crate) const BATCH: usize = 512;

/// The grid wraps round, so a world of any size needs only this many cells for each circle.
const CELLS_PER_CIRCLE: usize = 24;
const LEAST_SIDE: usize = 64;

/// A circle that encloses a moving circle along its whole move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bound {
    pub center: Vec2,
    pub radius: f32,
}

impl Bound {
    /// The bound of a move that ends at `to`, with slack so that rounding hides no grazing hit.
    #[inline(always)]
    pub fn of_move(to: Vec2, travel: Vec2, radius: f32) -> Self {
        let slack = (to.x.abs() + to.y.abs()) * 1e-6;
        let radius = (travel.length() * 0.5 + radius) * 1.001 + slack;
        Self { center: to - travel * 0.5, radius }
    }

    pub fn of(hitbox: &Hitbox) -> Self {
        Self::of_move(hitbox.to, hitbox.to - hitbox.from, hitbox.radius)
    }
}

/// The circles in each cell, as one flat list that is rebuilt by a counting sort.
#[derive(Default)]
pub(crate) struct CircleGrid {
    /// Each circle is grown by this, so that a bullet no larger need look in only one cell.
    margin: f32,
    circles: Vec<Bound>,
    cells: Cells,
    /// Cell `n` owns `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Cells {
    per_unit: f32,
    /// The grid is `1 << side_bits` cells wide, and as many high.
    side_bits: u32,
}

impl Cells {
    /// The column or row of cells at coordinate `at`, before wrapping. It rises with `at`.
    #[inline(always)]
    #[expect(clippy::manual_clamp, reason = "`clamp` would let a NaN through")]
    fn line(self, at: f32) -> u32 {
        ((at * self.per_unit).max(-4e6).min(4e6) + ROUNDER).to_bits()
    }

    #[inline(always)]
    fn index(self, column: u32, row: u32) -> u32 {
        let mask = (1 << self.side_bits) - 1;
        (row & mask) << self.side_bits | column & mask
    }

    #[inline(always)]
    fn of(self, point: Vec2) -> u32 {
        self.index(self.line(point.x), self.line(point.y))
    }

    /// The columns and the rows under a circle, each at most once round the grid.
    #[inline]
    fn span(self, Bound { center, radius }: Bound) -> [Range<u32>; 2] {
        center.to_array().map(|at| {
            let first = self.line(at - radius);
            first..(self.line(at + radius) + 1).min(first + (1 << self.side_bits))
        })
    }

    #[inline]
    fn each_under(self, circle: Bound, mut each: impl FnMut(usize)) {
        let [columns, rows] = self.span(circle);
        for row in rows {
            columns.clone().for_each(|column| each(self.index(column, row) as usize));
        }
    }
}

impl CircleGrid {
    /// Files each circle by its index. They must be finite. `margin` is the radius of the usual
    /// bullet's [`Bound`]: it changes only how fast the answers come.
    pub fn rebuild(&mut self, circles: impl Iterator<Item = Bound>, margin: f32) {
        self.margin = margin;
        self.circles.clear();
        self.circles.extend(circles.map(|it| Bound { radius: it.radius + margin, ..it }));
        // With cells as wide as this mean radius, circles cover nine each on average, however
        // uneven they are.
        let squares: f64 = self.circles.iter().map(|it| f64::from(it.radius).powi(2)).sum();
        let size = (squares / self.circles.len() as f64).sqrt().max(1e-6);
        let side = (self.circles.len() * CELLS_PER_CIRCLE).isqrt().next_power_of_two();
        let cells =
            Cells { per_unit: size.recip() as f32, side_bits: side.max(LEAST_SIDE).ilog2() };
        self.cells = cells;

        self.starts.clear();
        self.starts.resize((1 << (2 * cells.side_bits)) + 1, 0);
        for &circle in &self.circles {
            cells.each_under(circle, |cell| self.starts[cell] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each entry now marks its cell's end. Filling backwards walks it down to the start.
        self.members.resize(total as usize, 0);
        for (index, &circle) in self.circles.iter().enumerate() {
            cells.each_under(circle, |cell| {
                self.starts[cell] -= 1;
                self.members[self.starts[cell] as usize] = index as u32;
            });
        }
    }

    /// Calls `found` once with each of up to `BATCH` bullets and each circle that it overlaps.
    ///
    /// The processor cannot predict whether a cell is empty. To avoid that branch, each step
    /// writes every candidate to a list, and counts only those that pass.
    #[inline(always)]
    pub fn overlaps(
        &self,
        bullets: impl Iterator<Item = Bound>,
        mut found: impl FnMut(usize, usize),
    ) {
        let (mut xs, mut ys, mut radii) = ([0.0; BATCH], [0.0; BATCH], [0.0; BATCH]);
        let (mut cells, mut len, mut any_large) = ([0; BATCH], 0, false);
        for (row, bullet) in (0..BATCH).zip(bullets) {
            (xs[row], ys[row], radii[row]) = (bullet.center.x, bullet.center.y, bullet.radius);
            cells[row] = self.cells.of(bullet.center);
            any_large |= bullet.radius > self.margin;
            len += 1;
        }
        let center = |row: usize| Vec2::new(xs[row % BATCH], ys[row % BATCH]);

        // A row, and the members of its cell that it has yet to try.
        let (mut open, mut count) = ([(0_u32, 0_u32, 0_u32); BATCH], 0);
        for row in 0..len {
            let cell = cells[row] as usize;
            let (start, end) = (self.starts[cell], self.starts[cell + 1]);
            open[count % BATCH] = (row as u32, start, end);
            count += usize::from((start < end) & (radii[row] <= self.margin));
        }
        let mut close = [(0_u32, 0_u32); BATCH];
        while count > 0 {
            let (mut closed, mut left) = (0, 0);
            for index in 0..count {
                let (row, start, end) = open[index % BATCH];
                let member = self.members[start as usize];
                let circle = self.circles[member as usize];
                let gap = circle.center.distance_squared(center(row as usize));
                close[closed % BATCH] = (row, member);
                closed += usize::from(gap <= circle.radius * circle.radius);
                open[left % BATCH] = (row, start + 1, end);
                left += usize::from(start + 1 < end);
            }
            for &(row, member) in &close[..closed] {
                found(row as usize, member as usize);
            }
            count = left;
        }
        if any_large {
            for row in (0..len).filter(|&row| radii[row] > self.margin) {
                let bullet = Bound { center: center(row), radius: radii[row] };
                self.overlaps_of(bullet, |member| found(row, member));
            }
        }
    }

    /// `overlaps` for one bullet that is larger than the margin, and so spans several cells.
    #[cold]
    fn overlaps_of(&self, bullet: Bound, mut found: impl FnMut(usize)) {
        let beyond = Bound { radius: bullet.radius - self.margin, ..bullet };
        let mut offer = |member: usize| {
            let reach = self.circles[member].radius + beyond.radius;
            if self.circles[member].center.distance_squared(bullet.center) <= reach * reach {
                found(member);
            }
        };
        let members =
            |cell: usize| &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        let [columns, rows] = self.cells.span(beyond);
        if columns.len() * rows.len() > self.circles.len() || columns.len().max(rows.len()) > 32 {
            return (0..self.circles.len()).for_each(offer);
        }
        for row in rows.clone() {
            for column in columns.clone() {
                for &member in members(self.cells.index(column, row) as usize) {
                    // A circle is in several of these cells, and is offered from the first.
                    let [across, up] = self.cells.span(self.circles[member as usize]);
                    let is_first = |at: u32, ours: u32, its: &Range<u32>| {
                        let is_whole = its.len() == 1 << self.cells.side_bits;
                        at == if is_whole { ours } else { ours.max(its.start) }
                    };
                    if is_first(column, columns.start, &across) && is_first(row, rows.start, &up) {
                        offer(member as usize);
                    }
                }
            }
        }
    }
}
