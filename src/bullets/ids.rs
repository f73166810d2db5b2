//! Generational ids, and the map from an id to its row.

use std::{fmt, hash, marker::PhantomData};

use super::{Bullet, RowSet, prefetch};

/// A slot that has no row.
const NONE: u32 = u32::MAX;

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
    by_row: SlotsByRow,
}

/// The reverse map, from a row to its slot. As a column it would be compacted in every tick, though
/// few rows have an id. So `renumber` only marks it outdated, and it is rebuilt when needed.
#[derive(Clone, Default)]
struct SlotsByRow {
    is_current: bool,
    tracked: RowSet,
    /// By row. Only the entries of the `tracked` rows are valid.
    slots: Vec<u32>,
}

impl SlotsByRow {
    #[inline]
    fn insert(&mut self, row: usize, slot: u32) {
        if self.slots.len() <= row {
            // Doubling would waste as much as a whole column.
            self.slots.reserve_exact(row + 1 + row / 16 - self.slots.len());
            self.slots.resize(self.slots.capacity(), NONE);
        }
        self.slots[row] = slot;
        self.tracked.insert(row);
    }
}

impl IdMap {
    /// Gives an id to a row that has none.
    pub fn claim<S>(&mut self, row: usize) -> Id<S> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.rows.push(NONE);
            if self.generations.len() < self.rows.len() {
                self.generations.push(0);
            }
            self.rows.len() as u32 - 1
        });
        self.rows[slot as usize] = row as u32;
        if self.by_row.is_current {
            self.by_row.insert(row, slot);
        }
        self.id(slot)
    }

    /// The row's id. A row that has none is given one.
    pub fn track<S>(&mut self, row: usize) -> Id<S> {
        match self.slot(row) {
            Some(slot) => self.id(slot),
            None => self.claim(row),
        }
    }

    /// Makes the row's id stale, if it has one.
    #[inline]
    pub fn release(&mut self, row: usize) {
        if let Some(slot) = self.slot(row) {
            self.by_row.tracked.remove(row);
            self.free_slot(slot);
        }
    }

    /// Makes every id stale. It drops the slots too, or `renumber` would keep walking unused ones.
    pub fn release_all(&mut self) {
        self.generations.iter_mut().for_each(|generation| *generation = generation.wrapping_add(1));
        *self = Self { generations: std::mem::take(&mut self.generations), ..Self::default() };
    }

    /// Records that one row has moved, to a place where no row has an id.
    #[inline]
    pub fn relocate(&mut self, from: usize, to: usize) {
        if let Some(slot) = self.slot(from) {
            self.by_row.tracked.remove(from);
            self.by_row.insert(to, slot);
            self.rows[slot as usize] = to as u32;
        }
    }

    /// Moves every tracked row to where `moved_to` says. `None` means that the row has gone.
    #[inline(always)]
    pub fn renumber(&mut self, moved_to: impl Fn(u32) -> Option<u32>) {
        self.by_row.is_current = false;
        for slot in 0..self.rows.len() {
            if self.rows[slot] != NONE {
                match moved_to(self.rows[slot]) {
                    Some(row) => self.rows[slot] = row,
                    None => self.free_slot(slot as u32),
                }
            }
        }
    }

    /// Records that two rows have traded places.
    pub fn swap(&mut self, a: usize, b: usize) {
        if a == b {
            return;
        }
        let slots = [(a, b), (b, a)].map(|(from, to)| self.slot(from).map(|slot| (slot, from, to)));
        slots.iter().flatten().for_each(|&(_, from, _)| self.by_row.tracked.remove(from));
        for (slot, _, to) in slots.into_iter().flatten() {
            self.by_row.insert(to, slot);
            self.rows[slot as usize] = to as u32;
        }
    }

    /// `renumber` for one row that has gone, in a form that vectorises.
    #[inline(always)]
    pub fn shift_down(&mut self, gone: u32) {
        if self.rows.contains(&gone) {
            return self.renumber(|row| (row != gone).then(|| row - u32::from(row > gone)));
        }
        self.by_row.is_current = false;
        self.rows.iter_mut().for_each(|row| *row -= u32::from((*row > gone) & (*row != NONE)));
    }

    #[inline]
    fn slot(&mut self, row: usize) -> Option<u32> {
        if !self.by_row.is_current {
            self.index_by_row();
        }
        self.by_row.tracked.contains(row).then(|| self.by_row.slots[row])
    }

    #[cold]
    fn index_by_row(&mut self) {
        self.by_row.tracked.clear();
        for (slot, &row) in (0..).zip(&self.rows).filter(|&(_, &row)| row != NONE) {
            self.by_row.insert(row as usize, slot);
        }
        self.by_row.is_current = true;
    }

    fn free_slot(&mut self, slot: u32) {
        self.rows[slot as usize] = NONE;
        let generation = &mut self.generations[slot as usize];
        *generation = generation.wrapping_add(1);
        self.free.push(slot);
    }

    fn id<S>(&self, slot: u32) -> Id<S> {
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
        let lists = [&self.rows, &self.generations, &self.free, &self.by_row.slots];
        4 * lists.map(Vec::capacity).iter().sum::<usize>() + self.by_row.tracked.allocated_bytes()
    }
}
