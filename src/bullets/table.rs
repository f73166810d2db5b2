//! The table: live rows as flat columns, in one resource.
//!
//! `S` is a row type such as `Bullet`, and `S::Columns` is its columns, such as `BulletColumns`.
//! `columns.rs` declares those two. A row's number is its index into every column.

use bevy::prelude::*;

use super::{
    Bullet, Column, Id, Projectile, Schema, Strategy, Zone,
    ids::IdMap,
    kernels::{self, Motion},
};

/// Rows are numbered in a `u32`, pending ones after the live ones.
const MOST_ROWS: usize = i32::MAX as usize;

/// Every live row of `S`, packed, one flat column per field.
///
/// Read it with `Res<Table>`, and change it through [`TableCommands`](super::TableCommands). Bevy
/// refuses a system that takes both: there, use [`table`](super::TableCommands::table).
///
/// It is up to date after [`CleanupSet`](super::CleanupSet), and at the start of each tick. At other
/// times, `Update` included, it may still hold despawned rows and lack those just spawned.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::Table;
///
/// fn report(bullets: Res<Table>) {
///     let falling = bullets.columns().vy.iter().filter(|&&vy| vy < 0.0).count();
///     info!("{falling} of {} bullets are falling", bullets.len());
/// }
/// # bevy::ecs::system::assert_is_system(report);
/// ```
#[derive(Resource)]
pub struct Table<S: Schema = Bullet> {
    pub(super) rows: ColumnSet<S>,
    /// Finds the row of an `Id`. Few rows have one.
    pub(super) ids: IdMap,
    /// The rows before this one act in this tick. Any later row was spawned since the last cleanup,
    /// in immediate mode, and passes stop short of it.
    pub(super) acting: usize,
    pub(super) capacity: usize,
    /// Copied from the resource at cleanup, so that it never changes while the buffer is in use.
    pub(super) strategy: Strategy,
    pub(super) totals: Totals,
    /// The last tick in which a sweep moved the rows.
    pub(super) swept_at: u32,
}

impl<S: Schema> Table<S> {
    pub(super) fn new(capacity: usize, strategy: Strategy) -> Self {
        Self {
            rows: ColumnSet::default(),
            ids: IdMap::default(),
            acting: 0,
            capacity: capacity.min(MOST_ROWS),
            strategy,
            totals: Totals::default(),
            swept_at: 0,
        }
    }

    /// `Table` is not `Clone`, as a copy is incomplete without its buffer. `Snapshot` has both.
    pub(super) fn copy(&self) -> Self {
        Self { rows: self.rows.clone(), ids: self.ids.clone(), ..*self }
    }

    /// The revision keeps rising, since the renderer may have cached other rows under an old one.
    pub(super) fn restore(&mut self, saved: &Self) {
        let revision = self.rows.revision;
        *self = saved.copy();
        self.rows.revision = Revision { edits: revision.edits + 1, ..revision };
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns themselves.
    pub fn columns(&self) -> &S::Columns {
        self.rows.columns()
    }

    /// Each row, gathered from the columns, in drawing order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = S> {
        (0..self.len()).map(|row| self.rows.get(row))
    }

    /// The row that `id` names, if it is in the table.
    pub fn get(&self, id: Id<S>) -> Option<S> {
        let row = self.ids.row(id).filter(|&row| row < self.len())?;
        Some(self.rows.get(row))
    }

    /// The most rows that it may hold. A spawn past that is refused, and counted.
    pub fn max_rows(&self) -> usize {
        self.capacity
    }

    /// Changes [`max_rows`](Self::max_rows). Rows that are already over it stay.
    pub fn set_max_rows(&mut self, rows: usize) {
        self.capacity = rows.min(MOST_ROWS);
    }

    /// Spawns, despawns and refusals so far.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// What the id map holds for `id`. At or past `len()`, that is a pending insert.
    pub(crate) fn mapped_row(&self, id: Id<S>) -> Option<usize> {
        self.ids.row(id)
    }

    #[cfg(test)]
    pub(crate) fn tracked(&self) -> usize {
        self.ids.tracked()
    }

    pub(crate) fn strategy(&self) -> Strategy {
        self.strategy
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.rows.allocated_bytes() + self.ids.allocated_bytes()
    }
}

impl<S: Projectile> Table<S> {
    /// Each row whose centre lies in `zone`.
    pub fn iter_in(&self, zone: Zone) -> impl Iterator<Item = S> {
        let all = S::common(self.columns());
        let inside =
            (0..self.len()).filter(move |&row| zone.contains(Vec2::new(all.x[row], all.y[row])));
        inside.map(|row| self.rows.get(row))
    }
}

/// Immediate removal: what cleanup does in bulk, done for one row at the call site.
impl<S: Schema> Table<S> {
    /// Removes a row now, and moves every later row down by one. Returns how many moved.
    pub(super) fn shift_remove(&mut self, row: usize) -> usize {
        let (len, ids) = (self.len(), &mut self.ids);
        for column in self.rows.each_mut() {
            column.words_mut().copy_within(row + 1.., row);
        }
        self.rows.truncate(len - 1);
        self.acting -= usize::from(row < self.acting);
        self.strategy.kernel.vectorize(
            #[inline(always)]
            || ids.shift_down(row as u32),
        );
        len - 1 - row
    }

    /// Removes a row now, and fills its place from the end.
    #[inline]
    pub(super) fn swap_remove(&mut self, mut row: usize) {
        self.ids.release(row);
        // Rows spawned in this tick must stay past `acting`, so the last acting row fills the hole.
        if row < self.acting {
            self.acting -= 1;
            self.move_row(self.acting, row);
            row = self.acting;
        }
        let last = self.len() - 1;
        self.move_row(last, row);
        self.rows.truncate(last);
    }

    /// Starts fetching a row that is about to be removed, the cold columns too.
    #[inline]
    pub(super) fn prefetch(&self, row: usize) {
        self.rows.each().for_each(|column| kernels::prefetch(column.words(), row));
    }

    #[inline]
    fn move_row(&mut self, from: usize, to: usize) {
        if from != to {
            self.rows.copy(from, to);
            self.ids.relocate(from, to);
        }
    }
}

/// Packed rows as flat columns. The table and its pending inserts both have this form.
#[derive(Clone)]
pub(super) struct ColumnSet<S: Schema> {
    /// Private, so that every change is counted in `revision`.
    columns: S::Columns,
    pub revision: Revision,
}

/// Counts changes, so that the renderer can skip the columns that have had none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    /// Vectorised passes, which write at most `x` and `y`.
    pub moves: u64,
    /// Every other kind of change.
    pub edits: u64,
}

impl<S: Schema> Default for ColumnSet<S> {
    fn default() -> Self {
        Self { columns: S::Columns::default(), revision: Revision::default() }
    }
}

impl<S: Schema> ColumnSet<S> {
    #[inline]
    pub fn len(&self) -> usize {
        S::len(&self.columns)
    }

    #[inline]
    pub fn columns(&self) -> &S::Columns {
        &self.columns
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> &mut S::Columns {
        self.revision.edits += 1;
        &mut self.columns
    }

    #[inline]
    pub fn get(&self, row: usize) -> S {
        S::read(&self.columns, row)
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: S) {
        value.write(self.columns_mut(), row);
    }

    #[inline]
    pub fn copy(&mut self, from: usize, to: usize) {
        self.set(to, self.get(from));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        S::truncate(self.columns_mut(), len);
    }

    #[inline]
    pub fn each(&self) -> impl Iterator<Item = &dyn Column> + Send {
        S::each(&self.columns)
    }

    #[inline]
    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut dyn Column> + Send {
        S::each_mut(self.columns_mut())
    }

    pub fn allocated_bytes(&self) -> usize {
        self.each().map(Column::allocated_bytes).sum()
    }
}

impl<S: Projectile> ColumnSet<S> {
    #[inline]
    pub fn motion(&mut self) -> Motion<'_> {
        self.revision.moves += 1;
        S::motion(&mut self.columns)
    }
}

/// Running totals for one table, since the app started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Spawns that were accepted.
    pub spawned: u64,
    /// Rows despawned, each counted once.
    pub despawned: u64,
    /// Spawns that were refused because the table was at capacity.
    pub refused: u64,
    /// Despawns of a row that had already gone.
    pub duplicates: u64,
    /// Immediate ticks that ran past the shift budget and finished buffered.
    pub(crate) over_budget: u64,
}

impl Totals {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            spawned: self.spawned + other.spawned,
            despawned: self.despawned + other.despawned,
            refused: self.refused + other.refused,
            duplicates: self.duplicates + other.duplicates,
            over_budget: self.over_budget + other.over_budget,
        }
    }
}
