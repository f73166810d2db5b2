//! The mutation buffer: the spawns and despawns that systems have asked for since the last cleanup.
//!
//! The difference between the two modes is here. Buffered mode records each request, and immediate
//! mode changes the table at once. `sweep.rs` makes the same choice for a whole pass.

use bevy::prelude::*;

use super::{Mode, Removal, RowSet, Schema, ShiftTimer, Table, table::ColumnSet};

/// Pending inserts are numbered on from the table's last row, which holds still while anything is
/// pending. One number then serves the id map and `despawns` for both kinds of row.
#[derive(Resource, Clone)]
pub(crate) struct MutationBuffer<S: Schema> {
    /// Pending spawns. They are columns too, so applying them is one slice copy per column.
    pub(super) inserts: ColumnSet<S>,
    /// A bit for each row, so that a second despawn of a row changes nothing.
    pub(super) despawns: RowSet,
    /// Times the shifting that immediate despawns have done since the last cleanup.
    pub(super) shifting: ShiftTimer,
}

impl<S: Schema> Default for MutationBuffer<S> {
    fn default() -> Self {
        Self { inserts: default(), despawns: default(), shifting: default() }
    }
}

impl<S: Schema> MutationBuffer<S> {
    /// Returns the new row, or `None` at capacity.
    #[inline(always)]
    pub(super) fn spawn(&mut self, table: &mut Table<S>, value: S) -> Option<usize> {
        if self.population(table) >= table.capacity {
            table.totals.refused += 1;
            return None;
        }
        table.totals.spawned += 1;
        let row = table.len() + self.inserts.len();
        let rows = if self.is_buffering(table) { &mut self.inserts } else { &mut table.rows };
        value.push(rows.columns_mut());
        Some(row)
    }

    /// Spawns as many as there is room for.
    pub(super) fn spawn_all(&mut self, table: &mut Table<S>, values: &[S]) {
        let room = table.capacity.saturating_sub(self.population(table));
        let (accepted, refused) = values.split_at(values.len().min(room));
        table.totals.spawned += accepted.len() as u64;
        table.totals.refused += refused.len() as u64;
        let rows = if self.is_buffering(table) { &mut self.inserts } else { &mut table.rows };
        S::extend(rows.columns_mut(), accepted);
    }

    /// `row` must be alive. Buffered, this sets one bit, and the row stays until cleanup.
    #[inline]
    pub(super) fn despawn(&mut self, table: &mut Table<S>, row: usize) {
        table.totals.despawned += 1;
        match (self.is_buffering(table), table.strategy.removal) {
            (true, _) => self.despawns.insert(row),
            (false, Removal::Swap) => table.swap_remove(row),
            (false, Removal::Ordered) => {
                self.shifting.count(table.shift_remove(row), table.strategy.shift_budget);
                table.totals.over_budget += u64::from(self.shifting.is_over_budget);
            }
        }
    }

    /// An immediate tick that has shifted for too long buffers the rest, so that it cannot hang.
    #[inline]
    pub(super) fn is_buffering(&self, table: &Table<S>) -> bool {
        table.strategy.mode == Mode::Buffered || self.shifting.is_over_budget
    }

    /// The rows that will be alive after cleanup, which is the same number in every mode.
    #[inline]
    pub(super) fn population(&self, table: &Table<S>) -> usize {
        table.len() + self.inserts.len() - self.despawns.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.inserts.len() == 0 && self.despawns.is_empty()
    }

    pub(crate) fn pending_inserts(&self) -> impl Iterator<Item = S> {
        (0..self.inserts.len()).map(|row| self.inserts.get(row))
    }

    pub(crate) fn pending_despawns(&self) -> &RowSet {
        &self.despawns
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.inserts.allocated_bytes() + self.despawns.allocated_bytes()
    }
}
