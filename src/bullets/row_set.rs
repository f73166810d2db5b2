//! A set of rows, one bit each.

/// Rows per mask word. Kernels work in blocks of this many.
pub(crate) const BLOCK: usize = 64;

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros();
        word &= word - 1;
        bit as usize
    })
}

/// Sets the bits of `mask` in `words`, and returns how many were not set already.
#[inline(always)]
pub(super) fn merge(words: &mut [u64], mask: impl Iterator<Item = u64>) -> usize {
    let mut added = 0;
    for (word, more) in words.iter_mut().zip(mask) {
        added += (more & !*word).count_ones() as usize;
        *word |= more;
    }
    added
}

/// Adding a row twice changes nothing, and rows come out sorted: all that a despawn list needs.
#[derive(Clone, Default)]
pub(crate) struct RowSet {
    words: Vec<u64>,
    /// The number of set bits in `words`.
    len: usize,
}

impl RowSet {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bits of the 64 rows that start at row `BLOCK * block`.
    #[inline]
    pub fn word(&self, block: usize) -> u64 {
        self.words.get(block).copied().unwrap_or(0)
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.word(row / BLOCK) >> (row % BLOCK) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, row: usize) {
        self.cover(row + 1);
        self.len += usize::from(!self.contains(row));
        self.words[row / BLOCK] |= 1 << (row % BLOCK);
    }

    /// `row` must be a member.
    #[inline]
    pub fn remove(&mut self, row: usize) {
        self.words[row / BLOCK] &= !(1 << (row % BLOCK));
        self.len -= 1;
    }

    /// The words for `rows` rows, for threads to set bits in. Tell `count_added` how many they set.
    pub fn words_mut(&mut self, rows: usize) -> &mut [u64] {
        self.cover(rows);
        &mut self.words
    }

    pub fn count_added(&mut self, added: usize) {
        self.len += added;
    }

    /// Grows `words` to have a bit for each of `rows` rows.
    #[inline]
    pub fn cover(&mut self, rows: usize) {
        if self.words.len() * BLOCK < rows {
            self.words.resize(rows.div_ceil(BLOCK), 0);
        }
    }

    /// Replaces `rows` with the members, in rising order.
    #[inline(always)]
    pub fn list(&self, rows: &mut Vec<u32>) {
        // Most words hold no more than two rows. Writing two for every word, and keeping only the
        // real ones, avoids a branch that the processor would guess wrong a third of the time.
        rows.resize(self.len + 2, 0);
        let mut listed = 0;
        for (block, &word) in self.words.iter().enumerate() {
            let (first, count) = ((block * BLOCK) as u32, word.count_ones() as usize);
            let mut rest = word;
            for row in &mut rows[listed..listed + 2] {
                *row = first + rest.trailing_zeros();
                rest &= rest.wrapping_sub(1);
            }
            if rest != 0 {
                for (row, bit) in rows[listed + 2..].iter_mut().zip(ones(rest)) {
                    *row = first + bit as u32;
                }
            }
            listed += count;
        }
        rows.truncate(self.len);
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    pub fn allocated_bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }
}
