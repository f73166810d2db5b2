//! What a table needs of its row type, and of each of its columns.

use bytemuck::Pod;

use super::Bullet;

/// One flat column. Every cell is a four-byte word, so one kernel can move the rows of any column.
#[doc(hidden)]
pub trait Column: Send + Sync {
    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];
    fn append_words(&mut self, words: &[u32]);
    fn shorten(&mut self, len: usize);
    fn make_room(&mut self, len: usize);
    fn allocated_bytes(&self) -> usize;
}

impl<T: Pod + Send + Sync> Column for Vec<T> {
    fn words(&self) -> &[u32] {
        const { assert!(size_of::<T>() == 4 && align_of::<T>() == 4) };
        bytemuck::cast_slice(self)
    }

    fn words_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(self)
    }

    fn append_words(&mut self, words: &[u32]) {
        self.extend_from_slice(bytemuck::cast_slice(words));
    }

    fn shorten(&mut self, len: usize) {
        self.truncate(len);
    }

    fn make_room(&mut self, len: usize) {
        self.reserve_exact(len.saturating_sub(self.len()));
    }

    fn allocated_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

/// A row type that is stored as one column for each field: [`Bullet`],
/// [`Shot`](super::Shot) or yours. Use it as a bound, and let [`projectile!`](crate::projectile!)
/// implement it.
pub trait Schema: Pod + Send + Sync {
    /// The struct of its columns.
    type Columns: Clone + Default + Send + Sync;
    /// A mutable slice of each column, under the column's name.
    type Slices<'a>: Send;

    #[doc(hidden)]
    fn common_fields(&self) -> Bullet;
    #[doc(hidden)]
    fn with_common_fields(self, common: Bullet) -> Self;
    #[doc(hidden)]
    fn len(columns: &Self::Columns) -> usize;
    #[doc(hidden)]
    fn read(columns: &Self::Columns, row: usize) -> Self;
    #[doc(hidden)]
    fn write(self, columns: &mut Self::Columns, row: usize);
    #[doc(hidden)]
    fn push(self, columns: &mut Self::Columns);
    #[doc(hidden)]
    fn extend(columns: &mut Self::Columns, rows: &[Self]);
    #[doc(hidden)]
    fn truncate(columns: &mut Self::Columns, len: usize);
    #[doc(hidden)]
    fn slices(columns: &mut Self::Columns, len: usize) -> Self::Slices<'_>;
    #[doc(hidden)]
    fn split_off<'a>(slices: &mut Self::Slices<'a>, len: usize) -> Self::Slices<'a>;
    #[doc(hidden)]
    fn each(columns: &Self::Columns) -> impl Iterator<Item = &dyn Column> + Send;
    #[doc(hidden)]
    fn each_mut(columns: &mut Self::Columns) -> impl Iterator<Item = &mut dyn Column> + Send;
}
