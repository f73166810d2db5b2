//! The table: live rows as flat columns, in one resource.
//!
//! `S` is a row type such as `Bullet`, and `S::Columns` is its columns, such as `BulletColumns`.
//! `columns.rs` declares those two. A row's number is its index into every column.

use bevy::prelude::*;

use super::{
    Bullet, Cells, Id, MutationBuffer, Projectile, Schema, Strategy, Zone,
    collision::piercing::Contacts, column_set::ColumnSet, ids::IdMap, warnings::Warnings,
};
use crate::hash::StateHash;

/// Rows are numbered in a `u32`, pending ones after the live ones.
const MOST_ROWS: usize = i32::MAX as usize;

/// Every live row of `S`, packed, one flat column per field.
///
/// Read it with `Res<Table>`, and change it through [`TableCommands`](super::TableCommands). Bevy
/// refuses a system that takes both: there, use [`table`](super::TableCommands::table).
///
/// Between a spawn or a despawn and the next cleanup, the columns depend on the mode: they may hold
/// despawned rows, and hold or lack new ones. [`iter`](Self::iter), [`iter_in`](Self::iter_in) and
/// [`get`](Self::get) leave out both kinds, and so give the same rows in every mode.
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
    /// The changes that the next cleanup will make to `rows`.
    pub(super) buffer: MutationBuffer<S>,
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
    /// Whether `Tick` or `AfterTick` is running, and if so, whether a sweep has moved the rows yet.
    pub(super) is_ticking: bool,
    pub(super) has_moved: bool,
    pub(super) keeps_duplicate_keys: bool,
    pub(super) sorting: SortProgress,
    pub(super) contacts: Contacts<S>,
    pub(super) warnings: Warnings,
}

/// How far cleanup has got with sorting a table.
#[derive(Clone, Copy, Default)]
pub(super) struct SortProgress {
    /// `None` unless the table has asked to be sorted.
    pub cells: Option<Cells>,
    /// The rows before this one have been put in order in this round.
    pub done: usize,
    /// A tick has run since the last step.
    pub is_due: bool,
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
            buffer: default(),
            is_ticking: false,
            has_moved: false,
            keeps_duplicate_keys: false,
            sorting: default(),
            contacts: default(),
            warnings: default(),
        }
    }

    /// Users copy a table through `Snapshot`, which also saves what must roll back with it.
    pub(super) fn copy(&self) -> Self {
        let (rows, buffer) = (self.rows.clone(), self.buffer.clone());
        Self { rows, buffer, ids: self.ids.clone(), contacts: self.contacts.clone(), ..*self }
    }

    /// The revision keeps rising, since the renderer may have cached other rows under an old one.
    pub(super) fn restore(&mut self, saved: &Self) {
        let revision = self.rows.revision;
        *self = Self { warnings: self.warnings, ..saved.copy() };
        self.rows.revision = revision + 1;
    }

    /// The length of the columns. After cleanup, that is the number of rows that are alive.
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

    /// Each row that is alive, gathered from the columns, in drawing order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = S> {
        let despawns = &self.buffer.despawns;
        let pending = (self.acting..self.len() + self.buffer.inserts.len())
            .filter(|&it| despawns.contains(it));
        let mut alive = (0..self.acting).filter(|&row| !despawns.contains(row));
        let count = self.acting + pending.count() - despawns.len();
        (0..count).map(move |_| self.rows.get(alive.next().expect("they were counted")))
    }

    /// A hash of every value in every row that is alive. It ignores the rows' order, and so is the
    /// same in every mode. Compare it between peers or runs to find a desync.
    pub fn state_hash(&self) -> u64 {
        self.iter().collect::<StateHash>().0
    }

    /// The row that `id` names, unless it has been despawned, or was spawned since the last cleanup.
    pub fn get(&self, id: Id<S>) -> Option<S> {
        let row = self.ids.row(id).filter(|&row| row < self.acting)?;
        (!self.buffer.despawns.contains(row)).then(|| self.rows.get(row))
    }

    /// Has cleanup keep the rows roughly sorted by where they are, or with `None`, stop doing so.
    ///
    /// Neighbouring rows then read neighbouring cells of a [`Grid`](crate::Grid), which the cache
    /// rewards. Cleanup sorts a small share of the rows after each tick, and ids stay good. Rows
    /// are drawn in their order, so two that overlap may trade places on screen.
    pub fn keep_sorted(&mut self, cells: Option<Cells>) {
        self.sorting = SortProgress { cells, ..default() };
    }

    /// Rows that are made by `new` in one tick, at one place and with one velocity, start with the
    /// same [`Key`](crate::Key). Cleanup gives each its own, unless you turn that off with this.
    pub fn keep_duplicate_keys(&mut self, keep: bool) {
        self.keeps_duplicate_keys = keep;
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
        self.rows.allocated_bytes() + self.ids.allocated_bytes() + self.buffer.allocated_bytes()
    }

    pub(crate) fn buffer(&self) -> &MutationBuffer<S> {
        &self.buffer
    }

    /// The columns that hold a row, and its index in them. The row may be a pending insert.
    #[inline]
    pub(super) fn locate(&self, row: usize) -> (&S::Columns, usize) {
        match row.checked_sub(self.len()) {
            None => (self.rows.columns(), row),
            Some(pending) => (self.buffer.inserts.columns(), pending),
        }
    }

    #[inline]
    pub(super) fn locate_mut(&mut self, row: usize) -> (&mut S::Columns, usize) {
        match row.checked_sub(self.len()) {
            None => (self.rows.columns_mut(), row),
            Some(pending) => (self.buffer.inserts.columns_mut(), pending),
        }
    }
}

impl<S: Projectile> Table<S> {
    /// Each row that is alive, and whose centre lies in `zone`.
    pub fn iter_in(&self, zone: Zone) -> impl Iterator<Item = S> {
        let all = S::common(self.columns());
        let inside =
            (0..self.acting).filter(move |&row| zone.contains(Vec2::new(all.x[row], all.y[row])));
        inside.filter(|&row| !self.buffer.despawns.contains(row)).map(|row| self.rows.get(row))
    }

    /// Keeps every row's age, and the time that it has left, when the clock jumps by `ticks`.
    pub(super) fn follow_clock(&mut self, ticks: i32) {
        for rows in [&mut self.rows, &mut self.buffer.inserts] {
            for row in 0..rows.len() {
                let mut common = rows.get(row).as_bullet();
                common.born = common.born.wrapping_add_signed(ticks);
                if common.expires != u32::MAX {
                    common.expires = common.expires.saturating_add_signed(ticks);
                }
                rows.set(row, rows.get(row).with_common_fields(common));
            }
        }
        self.swept_at = self.swept_at.wrapping_add_signed(ticks);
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
