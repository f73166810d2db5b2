//! The handle through which a system reads, changes or despawns one row.

use super::{Bullet, Hitbox, Id, Projectile, Schema, Table};

/// One row, during a visit or a sweep.
///
/// It can despawn only itself, and doing so uses it up. That is what keeps immediate mode safe:
/// no system can hold a row number across a removal.
pub struct Row<'a, S: Schema = Bullet> {
    table: &'a mut Table<S>,
    row: usize,
}

impl<'a, S: Schema> Row<'a, S> {
    #[inline]
    pub(super) fn new(table: &'a mut Table<S>, row: usize) -> Self {
        Self { table, row }
    }

    /// The row's values.
    #[inline]
    pub fn get(&self) -> S {
        self.table.rows.get(self.row)
    }

    /// Overwrites the row's values.
    #[inline]
    pub fn set(&mut self, value: S) {
        self.table.warnings.check(&value);
        self.table.rows.set(self.row, value);
    }

    /// The row's id. A row that has none is given one.
    pub fn id(&mut self) -> Id<S> {
        self.table.ids.track(self.row)
    }

    /// Adds another row, as [`TableCommands::spawn`](crate::TableCommands::spawn) does.
    #[inline]
    pub fn spawn(&mut self, value: S) {
        self.table.spawn(value);
    }

    /// Despawns this row.
    #[inline]
    pub fn despawn(self) {
        self.table.despawn(self.row);
    }
}

impl<S: Projectile> Row<'_, S> {
    /// Whether it met `target` anywhere along the move that the sweep has just made.
    #[inline]
    pub fn touches(&self, target: &Hitbox) -> bool {
        S::common(self.table.columns()).bullet(self.row).touches(target)
    }
}
