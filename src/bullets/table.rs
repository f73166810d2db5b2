//! The table: live rows as flat columns, in one resource.

use bevy::prelude::*;

use super::{Bullet, Id, Schema, StateHash, Strategy, ids::IdMap, kernels, rows::Rows};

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

impl std::ops::Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            spawned: self.spawned + other.spawned,
            despawned: self.despawned + other.despawned,
            refused: self.refused + other.refused,
            duplicates: self.duplicates + other.duplicates,
            over_budget: self.over_budget + other.over_budget,
        }
    }
}

/// Every live row of `S`, packed, one flat column per field.
///
/// Read it with `Res<Table>`, and change it through [`TableCommands`](super::TableCommands).
/// Outside a tick it holds the state that the last cleanup committed.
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
    pub(super) rows: Rows<S>,
    pub(super) ids: IdMap,
    /// Rows from here on were spawned since the last cleanup, in immediate mode. Passes stop here.
    pub(super) settled: usize,
    pub(super) capacity: usize,
    /// Copied at cleanup, so that a switch never meets a half-filled buffer.
    pub(super) strategy: Strategy,
    pub(super) totals: Totals,
}

impl<S: Schema> Table<S> {
    pub(super) fn new(capacity: usize, strategy: Strategy) -> Self {
        Self {
            rows: Rows::default(),
            ids: IdMap::default(),
            settled: 0,
            // Rows are numbered in a `u32`, pending ones after the live ones.
            capacity: capacity.min(i32::MAX as usize),
            strategy,
            totals: Totals::default(),
        }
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
        &self.rows.columns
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

    /// Spawns, despawns and refusals so far.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// What the id map holds for `id`. At or past `len()`, that is a pending insert.
    pub(crate) fn mapped_row(&self, id: Id<S>) -> Option<usize> {
        self.ids.row(id)
    }

    #[cfg(test)]
    pub(crate) fn row(&self, row: usize) -> S {
        self.rows.get(row)
    }

    #[cfg(test)]
    pub(crate) fn tracked(&self) -> usize {
        self.ids.tracked()
    }

    pub(crate) fn strategy(&self) -> Strategy {
        self.strategy
    }

    pub(crate) fn state_hash(&self) -> StateHash {
        self.iter().collect()
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.rows.allocated_bytes() + self.ids.allocated_bytes()
    }

    /// Removes a row now, and moves every later row down by one. Returns how many moved.
    pub(super) fn shift_remove(&mut self, row: usize) -> usize {
        let len = self.len();
        self.ids.release(self.rows.slots[row]);
        for column in self.rows.each_mut() {
            column.words_mut().copy_within(row + 1.., row);
        }
        self.rows.truncate(len - 1);
        self.settled -= usize::from(row < self.settled);
        if row + 1 < len {
            let ids = &mut self.ids;
            self.strategy.kernel.compile(
                #[inline(always)]
                || ids.renumber(len, |old| old - u32::from(old > row as u32)),
            );
        }
        len - 1 - row
    }

    /// Removes a row now, and fills its place from the end.
    #[inline]
    pub(super) fn swap_remove(&mut self, mut row: usize) {
        self.ids.release(self.rows.slots[row]);
        // A newborn must stay behind `settled`, so the last settled row fills the hole first.
        if row < self.settled {
            self.settled -= 1;
            self.move_row(self.settled, row);
            row = self.settled;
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
            self.ids.relocate(self.rows.slots[to], to);
        }
    }
}
