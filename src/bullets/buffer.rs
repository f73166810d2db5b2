//! The mutation buffer: the spawns and despawns that systems have asked for since the last cleanup.
//!
//! Each table has one. `Table::spawn` and `Table::despawn` write to it, and `cleanup.rs` empties it.

use bevy::prelude::*;

use super::{RowSet, Schema, ShiftTimer, column_set::ColumnSet};

/// Pending inserts are numbered on from the table's last row, which holds still while anything is
/// pending. One number then serves the id map and `despawns` for both kinds of row.
#[derive(Clone)]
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
