//! The mutation buffer, and the one place where a spawn or a despawn looks at the mode.

use bevy::prelude::*;

use super::{Id, Mode, Removal, RowSet, Schema, Table, ids::NONE, rows::Rows};

/// What systems have asked for since the last cleanup.
///
/// Pending inserts are numbered on from the table's last row, which holds still while anything is
/// pending. One number then serves the id map and `despawns` for both kinds of row.
#[derive(Resource)]
pub struct MutationBuffer<S: Schema> {
    /// Columns too, so that applying them is a slice copy per column.
    pub(super) inserts: Rows<S>,
    pub(super) despawns: RowSet,
    /// Rows that immediate despawns have shifted since the last cleanup.
    pub(super) shifted: u64,
}

impl<S: Schema> Default for MutationBuffer<S> {
    fn default() -> Self {
        Self { inserts: Rows::default(), despawns: RowSet::default(), shifted: 0 }
    }
}

impl<S: Schema> MutationBuffer<S> {
    pub(crate) fn is_empty(&self) -> bool {
        self.inserts.len() == 0 && self.despawns.is_empty()
    }

    pub(crate) fn pending_inserts(&self) -> impl Iterator<Item = S> {
        (0..self.inserts.len()).map(|row| self.inserts.get(row))
    }

    pub(crate) fn will_despawn(&self, row: usize) -> bool {
        self.despawns.contains(row)
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.inserts.allocated_bytes() + self.despawns.allocated_bytes()
    }
}

/// A table and its buffer, borrowed together.
pub(super) struct Editor<'a, S: Schema> {
    pub table: &'a mut Table<S>,
    pub buffer: &'a mut MutationBuffer<S>,
}

impl<S: Schema> Editor<'_, S> {
    #[inline]
    pub fn reborrow(&mut self) -> Editor<'_, S> {
        Editor { table: self.table, buffer: self.buffer }
    }

    #[inline]
    pub fn is_buffering(&self) -> bool {
        let strategy = &self.table.strategy;
        strategy.mode == Mode::Buffered || self.buffer.shifted > strategy.shift_budget
    }

    /// Returns the new row, or `None` at capacity.
    #[inline(always)]
    pub fn spawn(&mut self, value: S) -> Option<usize> {
        if population(self.table, self.buffer) >= self.table.capacity {
            self.table.totals.refused += 1;
            return None;
        }
        self.table.totals.spawned += 1;
        let row = self.table.len() + self.buffer.inserts.len();
        self.nursery().push(value, NONE);
        Some(row)
    }

    /// Spawns as many as there is room for.
    pub fn spawn_all(&mut self, values: &[S]) {
        let room = self.table.capacity - population(self.table, self.buffer);
        let (accepted, refused) = values.split_at(values.len().min(room));
        self.table.totals.spawned += accepted.len() as u64;
        self.table.totals.refused += refused.len() as u64;
        self.nursery().extend(accepted);
    }

    /// Where a newborn goes.
    #[inline]
    fn nursery(&mut self) -> &mut Rows<S> {
        if self.is_buffering() { &mut self.buffer.inserts } else { &mut self.table.rows }
    }

    /// `row` must be alive.
    #[inline]
    pub fn despawn(&mut self, row: usize) {
        self.table.totals.despawned += 1;
        match (self.is_buffering(), self.table.strategy.removal) {
            (true, _) => self.buffer.despawns.insert(row),
            (false, Removal::Swap) => self.table.swap_remove(row),
            (false, Removal::Ordered) => {
                self.buffer.shifted += self.table.shift_remove(row) as u64;
                self.table.totals.over_budget += u64::from(self.is_buffering());
            }
        }
    }

    /// The row's id. A row that has none becomes tracked.
    pub fn track(&mut self, row: usize) -> Id<S> {
        let slot = match row.checked_sub(self.table.len()) {
            None => &mut self.table.rows.slots[row],
            Some(pending) => &mut self.buffer.inserts.slots[pending],
        };
        if *slot == NONE {
            *slot = self.table.ids.claim(row);
        }
        self.table.ids.id(*slot)
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: S) {
        match row.checked_sub(self.table.len()) {
            None => self.table.rows.set(row, value),
            Some(pending) => self.buffer.inserts.set(pending, value),
        }
    }
}

/// The rows that will be alive after cleanup, which is the same number in every mode.
#[inline]
pub(super) fn population<S: Schema>(table: &Table<S>, buffer: &MutationBuffer<S>) -> usize {
    table.len() + buffer.inserts.len() - buffer.despawns.len()
}
