//! The mutation buffer: what systems have asked for since the last cleanup.

use bevy::prelude::*;

use super::{RowSet, Schema, column_set::ColumnSet};

/// Pending inserts are numbered on from the table's last row, which holds still while anything is
/// pending. One number then serves the id map and `despawns` for both kinds of row.
#[derive(Resource)]
pub(crate) struct MutationBuffer<S: Schema> {
    /// Columns too, so that applying them is a slice copy per column.
    pub(super) inserts: ColumnSet<S>,
    pub(super) despawns: RowSet,
    /// Rows that immediate despawns have shifted since the last cleanup.
    pub(super) shifted: u64,
}

impl<S: Schema> Default for MutationBuffer<S> {
    fn default() -> Self {
        Self { inserts: ColumnSet::default(), despawns: RowSet::default(), shifted: 0 }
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
