//! A table's columns, with a count of the changes that have been made to them.

use super::{Column, Projectile, Schema, kernels::Motion};

/// Packed rows as flat columns. The table and its pending inserts both have this form.
#[derive(Clone)]
pub(super) struct ColumnSet<S: Schema> {
    /// Private, so that every change is counted in `revision`.
    columns: S::Columns,
    /// It lets the renderer skip a table that has not changed.
    pub revision: u64,
}

impl<S: Schema> Default for ColumnSet<S> {
    fn default() -> Self {
        Self { columns: S::Columns::default(), revision: 0 }
    }
}

impl<S: Schema> ColumnSet<S> {
    #[inline]
    pub fn len(&self) -> usize {
        S::len(&self.columns)
    }

    #[inline]
    pub fn columns(&self) -> &S::Columns {
        &self.columns
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> &mut S::Columns {
        self.revision += 1;
        &mut self.columns
    }

    #[inline]
    pub fn get(&self, row: usize) -> S {
        S::read(&self.columns, row)
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: S) {
        value.write(self.columns_mut(), row);
    }

    #[inline]
    pub fn copy(&mut self, from: usize, to: usize) {
        self.set(to, self.get(from));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        S::truncate(self.columns_mut(), len);
    }

    #[inline]
    pub fn each(&self) -> impl Iterator<Item = &dyn Column> + Send {
        S::each(&self.columns)
    }

    #[inline]
    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut dyn Column> + Send {
        S::each_mut(self.columns_mut())
    }

    pub fn allocated_bytes(&self) -> usize {
        self.each().map(Column::allocated_bytes).sum()
    }
}

impl<S: Projectile> ColumnSet<S> {
    #[inline]
    pub fn motion(&mut self) -> Motion<'_> {
        S::motion(self.columns_mut())
    }
}
