//! Generational ids, and the map from an id to its row.

use std::{fmt, hash, marker::PhantomData};

use super::{Bullet, prefetch};

/// In the slot column, a row that has no id. In the map, a slot that has no row.
pub(super) const NONE: u32 = u32::MAX;

/// Names one tracked row of the table of `S`, wherever cleanup moves it.
///
/// Once the row is despawned the id is stale, and anything done with it is ignored.
pub struct Id<S = Bullet> {
    slot: u32,
    generation: u32,
    table: PhantomData<fn() -> S>,
}

// Derives would ask `S` for each of these traits too.
impl<S> Copy for Id<S> {}
impl<S> Eq for Id<S> {}
impl<S> Clone for Id<S> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<S> PartialEq for Id<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.slot, self.generation) == (other.slot, other.generation)
    }
}
impl<S> hash::Hash for Id<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.slot, self.generation).hash(state);
    }
}
impl<S> fmt::Debug for Id<S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}v{}", self.slot, self.generation)
    }
}

/// Only tracked rows have a slot: repairing an entry for every row would cost more than
/// compacting the columns does.
#[derive(Clone, Default)]
pub(super) struct IdMap {
    /// By slot. A row at or past the table's length is a pending insert.
    rows: Vec<u32>,
    /// By slot. Raised on release, which makes every earlier id of the slot stale. Never shortened.
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl IdMap {
    /// Gives `row` a slot.
    pub fn claim(&mut self, row: usize) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.rows.push(NONE);
            if self.generations.len() < self.rows.len() {
                self.generations.push(0);
            }
            self.rows.len() as u32 - 1
        });
        self.rows[slot as usize] = row as u32;
        slot
    }

    #[inline]
    pub fn release(&mut self, slot: u32) {
        if slot != NONE {
            self.rows[slot as usize] = NONE;
            let generation = &mut self.generations[slot as usize];
            *generation = generation.wrapping_add(1);
            self.free.push(slot);
        }
    }

    /// Also forgets the slots, or `renumber` would go on walking those of the largest table ever.
    pub fn release_all(&mut self) {
        self.generations.iter_mut().for_each(|generation| *generation = generation.wrapping_add(1));
        (self.rows, self.free) = (Vec::new(), Vec::new());
    }

    /// Records that the row which holds `slot` now stands at `row`.
    #[inline]
    pub fn relocate(&mut self, slot: u32, row: usize) {
        if slot != NONE {
            self.rows[slot as usize] = row as u32;
        }
    }

    /// Passes every entry below `len` through `moved_to`.
    #[inline]
    pub fn renumber(&mut self, len: usize, moved_to: impl Fn(u32) -> u32) {
        for row in &mut self.rows {
            *row = if *row < len as u32 { moved_to(*row) } else { *row };
        }
    }

    pub fn id<S>(&self, slot: u32) -> Id<S> {
        Id { slot, generation: self.generations[slot as usize], table: PhantomData }
    }

    #[inline]
    pub fn row<S>(&self, id: Id<S>) -> Option<usize> {
        let row = *self.rows.get(id.slot as usize)?;
        let current = self.generations[id.slot as usize] == id.generation;
        (current && row != NONE).then_some(row as usize)
    }

    #[inline]
    pub fn prefetch<S>(&self, id: Id<S>) {
        prefetch(&self.rows, id.slot as usize);
        prefetch(&self.generations, id.slot as usize);
    }

    pub fn tracked(&self) -> usize {
        self.rows.len() - self.free.len()
    }

    pub fn allocated_bytes(&self) -> usize {
        4 * (self.rows.capacity() + self.generations.capacity() + self.free.capacity())
    }
}
