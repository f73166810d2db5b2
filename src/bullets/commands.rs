//! The `Commands`-style system parameter through which systems change a table.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{
    BLOCK, Bullet, Id, MutationBuffer, Row, Schema, Shot, Table, TickClock,
    column_set::ColumnSet,
    editor::{Editor, place, population},
    kernels::Flags,
};

/// [`TableCommands`] for the table of hostile bullets.
pub type BulletCommands<'w, 's> = TableCommands<'w, 's, Bullet>;

/// [`TableCommands`] for the table of friendly shots.
pub type ShotCommands<'w, 's> = TableCommands<'w, 's, Shot>;

/// Spawns, despawns and visits the rows of one table.
///
/// A system written against this gives the same result in every [`Mode`](super::Mode) and
/// [`Removal`](super::Removal). Visits skip rows that were despawned or born in this tick.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Bullet, BulletCommands, Tint, Shape, Style};
///
/// fn split_old_bullets(mut bullets: BulletCommands) {
///     let now = bullets.now();
///     bullets.visit(|mut row| {
///         let parent = row.get();
///         if parent.age(now) == 60 {
///             for side in [parent.velocity().perp(), -parent.velocity().perp()] {
///                 row.spawn(Bullet::new(now, parent.position(), side, parent.style).lasting(50));
///             }
///             row.despawn();
///         }
///     });
/// }
/// # bevy::ecs::system::assert_is_system(split_old_bullets);
/// ```
#[derive(SystemParam)]
pub struct TableCommands<'w, 's, S: Schema> {
    pub(super) table: ResMut<'w, Table<S>>,
    pub(super) buffer: ResMut<'w, MutationBuffer<S>>,
    clock: Res<'w, TickClock>,
    /// Scratch for the kernels, kept so that a steady tick allocates nothing.
    flags: Local<'s, Vec<Flags>>,
}

impl<S: Schema> TableCommands<'_, '_, S> {
    /// The number of the tick that is running, or between ticks, of the last one.
    pub fn now(&self) -> u32 {
        self.clock.now()
    }

    /// How many rows are alive, counting this tick's spawns and despawns.
    pub fn population(&self) -> usize {
        population(&self.table, &self.buffer)
    }

    /// Adds a row, which first acts in the next tick. At capacity it is refused, and counted.
    #[inline(always)]
    pub fn spawn(&mut self, value: S) {
        self.editor().spawn(value);
    }

    /// Like [`spawn`](Self::spawn) for each of `values`, and faster.
    #[inline]
    pub fn spawn_batch(&mut self, values: impl IntoIterator<Item = S>) {
        // Rows are gathered a block at a time, so that each column is then written in one run.
        let (mut block, mut filled) = ([S::zeroed(); BLOCK], 0);
        values.into_iter().for_each(
            #[inline(always)]
            |value| {
                block[filled] = value;
                filled += 1;
                if filled == BLOCK {
                    self.editor().spawn_all(&block);
                    filled = 0;
                }
            },
        );
        self.editor().spawn_all(&block[..filled]);
    }

    /// Like [`spawn`](Self::spawn), for a row that you will want again. `None` at capacity.
    pub fn spawn_tracked(&mut self, value: S) -> Option<Id<S>> {
        let mut editor = self.editor();
        editor.spawn(value).map(|row| editor.track(row))
    }

    /// Despawns the row that `id` names. Returns `false`, harmlessly, if it has already gone.
    pub fn despawn(&mut self, id: Id<S>) -> bool {
        let row = self.locate(id);
        match row {
            Some(row) => self.editor().despawn(row),
            None => self.table.totals.duplicates += 1,
        }
        row.is_some()
    }

    /// The row that `id` names, unless it has been despawned.
    #[inline]
    pub fn get(&self, id: Id<S>) -> Option<S> {
        let (rows, row) = place(&self.table, &self.buffer, self.locate(id)?);
        Some(rows.get(row))
    }

    /// Overwrites the row that `id` names. Returns `false` if it has been despawned.
    #[inline]
    pub fn set(&mut self, id: Id<S>, value: S) -> bool {
        let Some(row) = self.locate(id) else { return false };
        let mut editor = self.editor();
        let (rows, row) = editor.place_mut(row);
        rows.set(row, value);
        true
    }

    /// Calls `each` on every row that acts in this tick. Do not rely on the order.
    pub fn visit(&mut self, mut each: impl FnMut(Row<'_, S>)) {
        let mut editor = self.editor();
        // Last to first: an immediate removal then only ever moves rows that were already visited.
        for row in (0..editor.table.settled).rev() {
            if !editor.buffer.despawns.contains(row) {
                each(Row::new(editor.reborrow(), row));
            }
        }
    }

    /// Empties the table and its buffer at once, and frees their memory. Every id goes stale.
    pub fn reset(&mut self) {
        self.table.rows = ColumnSet::default();
        self.table.settled = 0;
        self.table.ids.release_all();
        *self.buffer = MutationBuffer::default();
    }

    /// Allocates for `rows` rows in all, so that the columns need not grow by doubling.
    pub(crate) fn make_room(&mut self, rows: usize) {
        let rows = rows.min(self.table.capacity);
        self.table.rows.each_mut().for_each(|column| column.make_room(rows));
    }

    /// Whether `id` names a row that has not been despawned.
    #[inline]
    pub fn contains(&self, id: Id<S>) -> bool {
        self.locate(id).is_some()
    }

    #[inline]
    pub(super) fn locate(&self, id: Id<S>) -> Option<usize> {
        self.table.ids.row(id).filter(|&row| !self.buffer.despawns.contains(row))
    }

    #[inline]
    pub(super) fn editor(&mut self) -> Editor<'_, S> {
        Editor { table: &mut self.table, buffer: &mut self.buffer }
    }

    pub(super) fn editor_and_flags(&mut self) -> (Editor<'_, S>, &mut Vec<Flags>) {
        (Editor { table: &mut self.table, buffer: &mut self.buffer }, &mut self.flags)
    }
}

/// [`TableCommands::reset`], from outside a system.
pub(crate) fn reset_table<S: Schema>(world: &mut World) {
    SystemState::<TableCommands<S>>::new(world).get_mut(world).reset();
}
