//! Where a spawn or a despawn goes: into the buffer, or in immediate mode, straight to the table.

use super::{Id, Mode, MutationBuffer, Removal, Schema, Table, column_set::ColumnSet, ids::NONE};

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
        self.nursery().push(value);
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
    fn nursery(&mut self) -> &mut ColumnSet<S> {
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
        let (rows, index) = self.place_mut(row);
        let mut slot = rows.slots[index];
        if slot == NONE {
            slot = self.table.ids.claim(row);
            self.place_mut(row).0.slots[index] = slot;
        }
        self.table.ids.id(slot)
    }

    /// As `place`, to write.
    #[inline]
    pub fn place_mut(&mut self, row: usize) -> (&mut ColumnSet<S>, usize) {
        match row.checked_sub(self.table.len()) {
            None => (&mut self.table.rows, row),
            Some(pending) => (&mut self.buffer.inserts, pending),
        }
    }
}

/// The columns that hold `row`, and its index in them: it is in the table, or else pending.
#[inline]
pub(super) fn place<'a, S: Schema>(
    table: &'a Table<S>,
    buffer: &'a MutationBuffer<S>,
    row: usize,
) -> (&'a ColumnSet<S>, usize) {
    match row.checked_sub(table.len()) {
        None => (&table.rows, row),
        Some(pending) => (&buffer.inserts, pending),
    }
}

/// The rows that will be alive after cleanup, which is the same number in every mode.
#[inline]
pub(super) fn population<S: Schema>(table: &Table<S>, buffer: &MutationBuffer<S>) -> usize {
    table.len() + buffer.inserts.len() - buffer.despawns.len()
}
