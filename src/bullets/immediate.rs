//! Immediate removal: what `cleanup` does in bulk, done for one row at the call site.

use super::{Schema, Table, kernels};

impl<S: Schema> Table<S> {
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
            self.strategy.kernel.vectorize(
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
