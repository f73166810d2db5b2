//! The memory that a puzzle's system reads.

/// Each array starts on a page of its own, as a large `Vec` does.
const PAGE: usize = 4_096;

pub(super) struct Array {
    pub name: String,
    pub start: usize,
    pub bytes: usize,
}

#[derive(Default)]
pub(super) struct Trace {
    pub arrays: Vec<Array>,
    /// The address and the length of each read, in order. A write counts as a read.
    pub reads: Vec<(u32, u32)>,
}

impl Trace {
    /// Makes room for an array, and returns its address.
    pub fn array(&mut self, name: &str, bytes: usize) -> usize {
        let start = self.bytes().next_multiple_of(PAGE);
        self.arrays.push(Array { name: name.to_owned(), start, bytes });
        start
    }

    pub fn read(&mut self, address: usize, bytes: usize) {
        self.reads.push((address as u32, bytes as u32));
    }

    /// The memory that all the arrays span.
    pub fn bytes(&self) -> usize {
        self.arrays.last().map_or(0, |it| it.start + it.bytes)
    }
}
