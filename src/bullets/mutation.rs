//! Where a spawn or a despawn goes, which is the whole difference between the two modes.
//!
//! Buffered mode writes it in the mutation buffer. Immediate mode changes the columns at once.
//! `sweep.rs` makes the same choice for a whole pass.

use super::{Mode, Removal, Schema, Table, kernels};

impl<S: Schema> Table<S> {
    /// Returns the new row, or `None` at capacity.
    #[inline(always)]
    pub(super) fn spawn(&mut self, value: S) -> Option<usize> {
        if self.population() >= self.capacity {
            self.totals.refused += 1;
            return None;
        }
        self.totals.spawned += 1;
        self.warnings.check(&value);
        let row = self.len() + self.buffer.inserts.len();
        let rows = if self.is_buffering() { &mut self.buffer.inserts } else { &mut self.rows };
        value.push(rows.columns_mut());
        Some(row)
    }

    /// Spawns as many as there is room for.
    pub(super) fn spawn_all(&mut self, values: &[S]) {
        let room = self.capacity.saturating_sub(self.population());
        let (accepted, refused) = values.split_at(values.len().min(room));
        self.totals.spawned += accepted.len() as u64;
        self.totals.refused += refused.len() as u64;
        accepted.iter().for_each(|value| self.warnings.check(value));
        let rows = if self.is_buffering() { &mut self.buffer.inserts } else { &mut self.rows };
        S::extend(rows.columns_mut(), accepted);
    }

    /// `row` must be alive. Buffered, this sets one bit, and the row stays until cleanup.
    #[inline]
    pub(super) fn despawn(&mut self, row: usize) {
        self.totals.despawned += 1;
        match (self.is_buffering(), self.strategy.removal) {
            (true, _) => self.buffer.despawns.insert(row),
            (false, Removal::Swap) => self.swap_remove(row),
            (false, Removal::Ordered) => {
                let shifted = self.shift_remove(row);
                self.buffer.shifting.count(shifted, self.strategy.shift_budget);
                self.totals.over_budget += u64::from(self.buffer.shifting.is_over_budget);
            }
        }
    }

    /// An immediate tick that has shifted for too long buffers the rest, so that it cannot hang.
    #[inline]
    pub(super) fn is_buffering(&self) -> bool {
        self.strategy.mode == Mode::Buffered || self.buffer.shifting.is_over_budget
    }

    /// The rows that will be alive after cleanup, which is the same number in every mode.
    #[inline]
    pub(super) fn population(&self) -> usize {
        self.len() + self.buffer.inserts.len() - self.buffer.despawns.len()
    }
}

/// Immediate removal: what cleanup does in bulk, done for one row at the call site.
impl<S: Schema> Table<S> {
    /// Removes a row now, and moves every later row down by one. Returns how many moved.
    fn shift_remove(&mut self, row: usize) -> usize {
        let (len, ids) = (self.len(), &mut self.ids);
        for column in self.rows.each_mut() {
            column.words_mut().copy_within(row + 1.., row);
        }
        self.rows.truncate(len - 1);
        self.acting -= usize::from(row < self.acting);
        self.sorting.done -= usize::from(row < self.sorting.done);
        self.strategy.kernel.vectorize(
            #[inline(always)]
            || ids.shift_down(row as u32),
        );
        len - 1 - row
    }

    /// Removes a row now, and fills its place from the end.
    #[inline]
    fn swap_remove(&mut self, mut row: usize) {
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
