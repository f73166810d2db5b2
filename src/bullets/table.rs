//! The table: live rows as flat columns, in one resource.

use bevy::prelude::*;

use super::{Bullet, Id, Schema, StateHash, Strategy, column_set::ColumnSet, ids::IdMap};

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

/// Every live row of `S`, packed, one flat column per field.
///
/// Read it with `Res<Table>`, and change it through [`TableCommands`](super::TableCommands).
/// It is committed after [`CleanupSet`](super::CleanupSet), and at the start of each tick. In
/// between, `Update` included, it may still hold despawned rows and lack newborns.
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
            rows: ColumnSet::default(),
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
}
