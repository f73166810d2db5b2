//! The `Commands`-style system parameter through which systems change a table.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    BLOCK, Bullet, Hitbox, Id, MutationBuffer, Projectile, Schema, Shot, Table, TickClock,
    kernels::Flags,
};

/// [`TableCommands`] for the table of hostile bullets.
pub type BulletCommands<'w, 's> = TableCommands<'w, 's, Bullet>;

/// [`TableCommands`] for the table of friendly shots.
pub type ShotCommands<'w, 's> = TableCommands<'w, 's, Shot>;

/// Spawns, despawns and visits the rows of one table.
///
/// A system written against this leaves the same rows in every [`Mode`](super::Mode) and
/// [`Removal`](super::Removal), as long as it does not depend on their order. Visits skip rows that
/// were despawned or born in this tick. Most rows end in [`sweep`](Self::sweep), the pass that moves
/// them all and despawns those that expire or leave the world.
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
    pub(super) flags: Local<'s, Vec<Flags>>,
}

impl<S: Schema> TableCommands<'_, '_, S> {
    /// The number of the tick that is running, or between ticks, of the last one.
    pub fn now(&self) -> u32 {
        self.clock.now()
    }

    /// The table, to read beside these commands. Rows despawned in this tick may still be in it.
    pub fn table(&self) -> &Table<S> {
        &self.table
    }

    /// How many rows are alive, counting this tick's spawns and despawns.
    pub fn population(&self) -> usize {
        self.buffer.population(&self.table)
    }

    /// Adds a row, which first acts in the next tick. At capacity it is refused, and counted.
    #[inline(always)]
    pub fn spawn(&mut self, value: S) {
        self.buffer.spawn(&mut self.table, value);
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
                    self.buffer.spawn_all(&mut self.table, &block);
                    filled = 0;
                }
            },
        );
        self.buffer.spawn_all(&mut self.table, &block[..filled]);
    }

    /// Like [`spawn`](Self::spawn), for a row that you will want again. `None` at capacity.
    pub fn spawn_tracked(&mut self, value: S) -> Option<Id<S>> {
        let row = self.buffer.spawn(&mut self.table, value)?;
        Some(self.table.ids.claim(row))
    }

    /// Despawns the row that `id` names. Returns `false`, harmlessly, if it has already gone.
    pub fn despawn(&mut self, id: Id<S>) -> bool {
        let row = self.row_of(id);
        match row {
            Some(row) => self.buffer.despawn(&mut self.table, row),
            None => self.table.totals.duplicates += 1,
        }
        row.is_some()
    }

    /// The row that `id` names, unless it has been despawned.
    #[inline]
    pub fn get(&self, id: Id<S>) -> Option<S> {
        self.find(id).map(|(columns, row)| S::read(columns, row))
    }

    /// Overwrites the row that `id` names. Returns `false` if it has been despawned.
    #[inline]
    pub fn set(&mut self, id: Id<S>, value: S) -> bool {
        self.find_mut(id).map(|(columns, row)| value.write(columns, row)).is_some()
    }

    /// Calls `each` on every row that acts in this tick. Do not rely on the order.
    pub fn visit(&mut self, mut each: impl FnMut(Row<'_, S>)) {
        let (table, buffer) = (&mut *self.table, &mut *self.buffer);
        // Last to first: an immediate removal then only ever moves rows that were already visited.
        for row in (0..table.acting).rev() {
            if !buffer.despawns.contains(row) {
                each(Row::new(table, buffer, row));
            }
        }
    }

    /// Empties the table and its buffer at once, and frees their memory. Every id goes stale.
    pub fn reset(&mut self) {
        *self.table.rows.columns_mut() = default();
        self.table.acting = 0;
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
        self.row_of(id).is_some()
    }

    #[inline]
    fn row_of(&self, id: Id<S>) -> Option<usize> {
        self.table.ids.row(id).filter(|&row| !self.buffer.despawns.contains(row))
    }

    /// The columns that hold the row, and its index in them: it is in the table, or else pending.
    #[inline]
    pub(super) fn find(&self, id: Id<S>) -> Option<(&S::Columns, usize)> {
        let row = self.row_of(id)?;
        Some(match row.checked_sub(self.table.len()) {
            None => (self.table.rows.columns(), row),
            Some(pending) => (self.buffer.inserts.columns(), pending),
        })
    }

    #[inline]
    pub(super) fn find_mut(&mut self, id: Id<S>) -> Option<(&mut S::Columns, usize)> {
        let row = self.row_of(id)?;
        Some(match row.checked_sub(self.table.len()) {
            None => (self.table.rows.columns_mut(), row),
            Some(pending) => (self.buffer.inserts.columns_mut(), pending),
        })
    }
}

/// One row, during a visit or a sweep.
///
/// It can despawn only itself, and doing so uses it up. That is what keeps immediate mode safe:
/// no system can hold a row number across a removal.
pub struct Row<'a, S: Schema = Bullet> {
    table: &'a mut Table<S>,
    buffer: &'a mut MutationBuffer<S>,
    row: usize,
}

impl<'a, S: Schema> Row<'a, S> {
    #[inline]
    pub(super) fn new(
        table: &'a mut Table<S>,
        buffer: &'a mut MutationBuffer<S>,
        row: usize,
    ) -> Self {
        Self { table, buffer, row }
    }

    /// The row's values.
    #[inline]
    pub fn get(&self) -> S {
        self.table.rows.get(self.row)
    }

    /// Overwrites the row's values.
    #[inline]
    pub fn set(&mut self, value: S) {
        self.table.rows.set(self.row, value);
    }

    /// The row's id. A row that had none is tracked from now on.
    pub fn id(&mut self) -> Id<S> {
        self.table.ids.track(self.row)
    }

    /// Adds another row, as [`TableCommands::spawn`] does.
    #[inline]
    pub fn spawn(&mut self, value: S) {
        self.buffer.spawn(self.table, value);
    }

    /// Despawns this row.
    #[inline]
    pub fn despawn(self) {
        self.buffer.despawn(self.table, self.row);
    }
}

impl<S: Projectile> Row<'_, S> {
    /// Whether it met `target` anywhere along the move that the sweep has just made.
    #[inline]
    pub fn touches(&self, target: &Hitbox) -> bool {
        S::common(self.table.columns()).bullet(self.row).touches(target)
    }
}
