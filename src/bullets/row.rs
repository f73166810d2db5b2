//! The handle that a visit passes to its callback.

use super::{Bullet, Hitbox, Id, Projectile, Schema, editor::Editor};

/// One row, during a visit or a sweep.
///
/// It can despawn only itself, and doing so uses it up. That is what keeps immediate mode safe:
/// no system can hold a row number across a removal.
pub struct Row<'a, S: Schema = Bullet> {
    editor: Editor<'a, S>,
    row: usize,
}

impl<'a, S: Schema> Row<'a, S> {
    #[inline]
    pub(super) fn new(editor: Editor<'a, S>, row: usize) -> Self {
        Self { editor, row }
    }

    /// The row's values.
    #[inline]
    pub fn get(&self) -> S {
        self.editor.table.rows.get(self.row)
    }

    /// Overwrites the row's values.
    #[inline]
    pub fn set(&mut self, value: S) {
        self.editor.table.rows.set(self.row, value);
    }

    /// The row's id. A row that had none is tracked from now on.
    pub fn id(&mut self) -> Id<S> {
        self.editor.track(self.row)
    }

    /// Adds another row, as [`TableCommands::spawn`](super::TableCommands::spawn) does.
    #[inline]
    pub fn spawn(&mut self, value: S) {
        self.editor.spawn(value);
    }

    /// Despawns this row.
    #[inline]
    pub fn despawn(mut self) {
        self.editor.despawn(self.row);
    }
}

impl<S: Projectile> Row<'_, S> {
    /// Whether it met `target` anywhere along the move that the sweep has just made.
    #[inline]
    pub fn touches(&self, target: &Hitbox) -> bool {
        S::common(&self.editor.table.rows.columns).bullet(self.row).touches(target)
    }
}
