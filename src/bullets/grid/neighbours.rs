//! Finding the rows near a point, in a k-d tree that is rebuilt from a table.

use std::cmp::Ordering;

use bevy::prelude::*;

use crate::bullets::{Bullet, Projectile, Table, parallel};

/// A part of the tree with this many rows or fewer is searched row by row.
const LEAF: usize = 12;

/// A copy of a table's rows, arranged so that those near a point are quick to find.
///
/// A search costs about as much as its answer is long, however the rows are spread. Its answers, and
/// their order, are the same in every mode. Rebuilding sorts the rows, so for a million rows that
/// all react to each other, a [`Grid`](crate::Grid) is far cheaper.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::*;
///
/// fn aim_towers(
///     mut towers: Query<&mut Transform>,
///     bullets: Res<Table>,
///     mut neighbours: Local<Neighbours>,
/// ) {
///     neighbours.rebuild(&bullets);
///     for mut tower in &mut towers {
///         let at = tower.translation.xy();
///         tower.scale = Vec3::splat(1.0 + neighbours.within(at, 50.0).count() as f32 / 100.0);
///         if let Some(prey) = neighbours.nearest(at) {
///             tower.rotation = Quat::from_rotation_arc_2d(Vec2::X, (prey.position() - at).normalize_or(Vec2::X));
///         }
///     }
/// }
/// # bevy::ecs::system::assert_is_system(aim_towers);
/// ```
#[derive(Clone, Debug)]
pub struct Neighbours<S = Bullet> {
    /// A part's middle row splits the rest of it, by x and by y in turn.
    rows: Vec<S>,
    bounds: Rect,
}

impl<S> Default for Neighbours<S> {
    fn default() -> Self {
        Self { rows: Vec::new(), bounds: Rect::EMPTY }
    }
}

/// A part of the tree, the axis that splits it, and a box that holds its rows.
#[derive(Clone, Copy)]
struct Part<'a, S> {
    rows: &'a [S],
    axis: usize,
    bounds: Rect,
}

fn position<S: Projectile>(row: &S) -> Vec2 {
    row.as_bullet().position()
}

impl<'a, S: Projectile> Part<'a, S> {
    fn squared_distance(&self, point: Vec2) -> f32 {
        (self.bounds.min - point).max(point - self.bounds.max).max(Vec2::ZERO).length_squared()
    }

    /// The rows to test, and the two halves to search, which a leaf does not have.
    fn open(self) -> (&'a [S], Option<[Self; 2]>) {
        let Self { rows, axis, bounds } = self;
        if rows.len() <= LEAF {
            return (rows, None);
        }
        let (middle, mut low, mut high) = (rows.len() / 2, bounds, bounds);
        (low.max[axis], high.min[axis]) =
            (position(&rows[middle])[axis], position(&rows[middle])[axis]);
        let halves = [(&rows[..middle], low), (&rows[middle + 1..], high)];
        (
            &rows[middle..=middle],
            Some(halves.map(|(rows, bounds)| Self { rows, axis: 1 - axis, bounds })),
        )
    }
}

impl<S: Projectile> Neighbours<S> {
    /// Copies the rows that [`Table::iter`] gives. Later changes to the table are not seen.
    pub fn rebuild(&mut self, table: &Table<S>) {
        self.rows.clear();
        self.rows.extend(table.iter().filter(|row| position(row).is_finite()));
        self.bounds = self.rows.iter().fold(Rect::EMPTY, |all, row| all.union_point(position(row)));
        // Building a row costs about as much as sweeping fifty.
        let (threads, mut axis) = (table.strategy.threads_for(50 * self.rows.len()), 0);
        let mut parts = vec![&mut self.rows[..]];
        while parts.len() < threads && parts.iter().all(|it| it.len() > LEAF) {
            parts = parts.into_iter().flat_map(|part| split(part, axis)).collect();
            axis = 1 - axis;
        }
        parallel::for_each(threads, parts.into_iter(), |part| arrange(part, axis));
    }

    /// Each row whose centre is within `radius` of `point`.
    pub fn within(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &S> {
        let (mut waiting, mut len) =
            ([self.root(); u32::BITS as usize], usize::from(radius >= 0.0));
        let candidates = std::iter::from_fn(move || {
            len = len.checked_sub(1)?;
            let (rows, halves) = waiting[len].open();
            for half in halves
                .into_iter()
                .flatten()
                .filter(|it| it.squared_distance(point) <= radius * radius)
            {
                waiting[len] = half;
                len += 1;
            }
            Some(rows)
        });
        candidates
            .flatten()
            .filter(move |&row| position(row).distance_squared(point) <= radius * radius)
    }

    /// The row whose centre is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Option<&S> {
        self.nearest_where(point, |_| true)
    }

    /// The nearest row that `is_wanted` accepts. Use it to leave out the row that is asking.
    pub fn nearest_where(&self, point: Vec2, mut is_wanted: impl FnMut(&S) -> bool) -> Option<&S> {
        let mut best = (f32::INFINITY, None);
        search(self.root(), point, &mut is_wanted, &mut best);
        best.1
    }

    fn root(&self) -> Part<'_, S> {
        Part { rows: &self.rows, axis: 0, bounds: self.bounds }
    }
}

/// Ties go by the rows' values, so that the tree does not depend on the table's order.
fn compare<S: Projectile>(a: &S, b: &S, axis: usize) -> Ordering {
    let by_place = position(a)[axis].total_cmp(&position(b)[axis]);
    by_place.then_with(|| bytemuck::bytes_of(a).cmp(bytemuck::bytes_of(b)))
}

fn split<S: Projectile>(rows: &mut [S], axis: usize) -> [&mut [S]; 2] {
    let (low, _, high) = rows.select_nth_unstable_by(rows.len() / 2, |a, b| compare(a, b, axis));
    [low, high]
}

fn arrange<S: Projectile>(rows: &mut [S], axis: usize) {
    if rows.len() <= LEAF {
        return rows.sort_unstable_by(|a, b| compare(a, b, axis));
    }
    split(rows, axis).into_iter().for_each(|half| arrange(half, 1 - axis));
}

/// `best` holds a squared distance, and the row that is there.
fn search<'a, S: Projectile>(
    part: Part<'a, S>,
    point: Vec2,
    is_wanted: &mut impl FnMut(&S) -> bool,
    best: &mut (f32, Option<&'a S>),
) {
    let (rows, halves) = part.open();
    for row in rows {
        let squared = position(row).distance_squared(point);
        if squared < best.0 && is_wanted(row) {
            *best = (squared, Some(row));
        }
    }
    let Some([low, high]) = halves else { return };
    let is_low_nearer = point[part.axis] <= low.bounds.max[part.axis];
    for half in if is_low_nearer { [low, high] } else { [high, low] } {
        if half.squared_distance(point) < best.0 {
            search(half, point, is_wanted, best);
        }
    }
}
