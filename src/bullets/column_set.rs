//! Packed rows as flat columns. The table and its pending inserts both have this form.

use super::{Column, Schema, ids::NONE};

pub(super) struct ColumnSet<S: Schema> {
    pub columns: S::Columns,
    /// One more column, as long as the others: each row's slot in the id map, or `NONE`.
    pub slots: Vec<u32>,
}

impl<S: Schema> Default for ColumnSet<S> {
    fn default() -> Self {
        Self { columns: S::Columns::default(), slots: Vec::new() }
    }
}

impl<S: Schema> ColumnSet<S> {
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn get(&self, row: usize) -> S {
        S::read(&self.columns, row)
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: S) {
        value.write(&mut self.columns, row);
    }

    /// The new row has no id.
    #[inline(always)]
    pub fn push(&mut self, value: S) {
        value.push(&mut self.columns);
        self.slots.push(NONE);
    }

    /// The new rows have no ids.
    #[inline]
    pub fn extend(&mut self, values: &[S]) {
        S::extend(&mut self.columns, values);
        self.slots.resize(self.len() + values.len(), NONE);
    }

    #[inline]
    pub fn copy(&mut self, from: usize, to: usize) {
        self.set(to, self.get(from));
        self.slots[to] = self.slots[from];
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        S::truncate(&mut self.columns, len);
        self.slots.truncate(len);
    }

    /// Every column, the slots included.
    #[inline]
    pub fn each(&self) -> impl Iterator<Item = &dyn Column> + Send {
        S::each(&self.columns).chain([&self.slots as &dyn Column])
    }

    #[inline]
    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut dyn Column> + Send {
        S::each_mut(&mut self.columns).chain([&mut self.slots as &mut dyn Column])
    }

    pub fn allocated_bytes(&self) -> usize {
        self.each().map(Column::allocated_bytes).sum()
    }
}
