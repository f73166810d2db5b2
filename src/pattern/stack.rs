//! A stack that lives inside its owner while it is small.

use std::ops::{Deref, DerefMut};

/// Holds `N` items without allocating, and moves to the heap for good when it outgrows them.
#[derive(Clone, Debug)]
pub(super) enum Stack<T, const N: usize> {
    Inline { len: u8, items: [T; N] },
    Heap(Vec<T>),
}

impl<T: Copy + Default, const N: usize> Default for Stack<T, N> {
    fn default() -> Self {
        const { assert!(N <= u8::MAX as usize) };
        Self::Inline { len: 0, items: [T::default(); N] }
    }
}

impl<T: Copy, const N: usize> Stack<T, N> {
    #[inline]
    pub(super) fn push(&mut self, item: T) {
        match self {
            Self::Inline { len, items } if usize::from(*len) < N => {
                items[usize::from(*len)] = item;
                *len += 1;
            }
            _ => self.push_on_heap(item),
        }
    }

    #[cold]
    fn push_on_heap(&mut self, item: T) {
        match self {
            Self::Inline { items, .. } => *self = Self::Heap([&items[..], &[item]].concat()),
            Self::Heap(items) => items.push(item),
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        match self {
            Self::Inline { len, items } => {
                *len = len.checked_sub(1)?;
                Some(items[usize::from(*len)])
            }
            Self::Heap(items) => items.pop(),
        }
    }

    pub(super) fn truncate(&mut self, keep: usize) {
        match self {
            Self::Inline { len, .. } => *len = keep.min(usize::from(*len)) as u8,
            Self::Heap(items) => items.truncate(keep),
        }
    }
}

impl<T, const N: usize> Deref for Stack<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Inline { len, items } => &items[..usize::from(*len)],
            Self::Heap(items) => items,
        }
    }
}

impl<T, const N: usize> DerefMut for Stack<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Inline { len, items } => &mut items[..usize::from(*len)],
            Self::Heap(items) => items,
        }
    }
}
