//! A schema: one declaration that yields a row struct and its columns.

use bytemuck::Pod;

/// One flat column. Every cell is a four-byte word, so one kernel can move the rows of any column.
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

/// A row type that is stored as one column for each field: [`Bullet`](super::Bullet) or
/// [`Shot`](super::Shot). Use it as a bound; it cannot be implemented outside this crate.
pub trait Schema: Pod + Send + Sync {
    /// The struct of its columns.
    type Columns: Default + Send + Sync;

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
    fn each(columns: &Self::Columns) -> impl Iterator<Item = &dyn Column> + Send;
    #[doc(hidden)]
    fn each_mut(columns: &mut Self::Columns) -> impl Iterator<Item = &mut dyn Column> + Send;
}

/// Declares a row struct and the struct of its columns. Adding a field adds a column.
macro_rules! schema {
    (
        $(#[$meta:meta])*
        $vis:vis struct $row:ident in $columns:ident {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $vis struct $row {
            $($(#[$field_meta])* pub $field: $kind,)+
        }

        #[doc = concat!("The columns of [`", stringify!($row), "`]. All have the same length.")]
        #[derive(Debug, Default)]
        #[non_exhaustive]
        $vis struct $columns {
            $($(#[$field_meta])* pub $field: Vec<$kind>,)+
        }

        impl $crate::bullets::Schema for $row {
            type Columns = $columns;

            #[inline]
            fn read(columns: &$columns, row: usize) -> Self {
                Self { $($field: columns.$field[row],)+ }
            }

            #[inline]
            fn write(self, columns: &mut $columns, row: usize) {
                $(columns.$field[row] = self.$field;)+
            }

            #[inline(always)]
            fn push(self, columns: &mut $columns) {
                $(columns.$field.push(self.$field);)+
            }

            #[inline]
            fn extend(columns: &mut $columns, rows: &[Self]) {
                $(columns.$field.extend(rows.iter().map(|row| row.$field));)+
            }

            #[inline]
            fn truncate(columns: &mut $columns, len: usize) {
                $(columns.$field.truncate(len);)+
            }

            #[inline]
            fn each(
                columns: &$columns,
            ) -> impl Iterator<Item = &dyn $crate::bullets::Column> + Send {
                [$(&columns.$field as &dyn $crate::bullets::Column),+].into_iter()
            }

            #[inline]
            fn each_mut(
                columns: &mut $columns,
            ) -> impl Iterator<Item = &mut dyn $crate::bullets::Column> + Send {
                [$(&mut columns.$field as &mut dyn $crate::bullets::Column),+].into_iter()
            }
        }
    };
}
pub(crate) use schema;
