//! Kernels for the few rows that change. They are bound by cache misses, so they fetch ahead.

use crate::bullets::BLOCK;

/// How many rows ahead to fetch: more than the misses that a core can have in flight.
const AHEAD: usize = 64;

pub(crate) const LINE_BYTES: usize = 64;

/// Asks for the cache line of `cells[index]`. Only a hint, so any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(cells: &[T], index: usize) {
    prefetch_line(cells.as_ptr().wrapping_add(index).cast());
}

/// Asks for every cache line of `value`.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(LINE_BYTES) {
        prefetch_line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Writes `values[i]` to `words[rows[i]]`.
pub(crate) fn scatter(words: &mut [u32], rows: &[u32], values: &[u32]) {
    let (early, late) = rows.split_at(rows.len().saturating_sub(AHEAD));
    for ((&row, &value), &later) in early.iter().zip(values).zip(&rows[late.len()..]) {
        prefetch(words, later as usize);
        words[row as usize] = value;
    }
    for (&row, &value) in late.iter().zip(&values[early.len()..]) {
        words[row as usize] = value;
    }
}

/// Moves each run of words between two of `holes`, which are sorted, down to meet the run before.
pub(super) fn close_gaps(words: &mut [u32], holes: &[u32]) {
    // The processor's own prefetching loses track of a stream that stops and starts.
    const WORDS_AHEAD: usize = 512;
    for (gone, &hole) in holes.iter().enumerate() {
        let run = hole as usize + 1..holes.get(gone + 1).map_or(words.len(), |&next| next as usize);
        let fetched = run.start..run.end.min(run.start + 2 * WORDS_AHEAD);
        fetched.step_by(LINE_BYTES / 4).for_each(|word| prefetch(words, word + WORDS_AHEAD));
        words.copy_within(run, hole as usize - gone);
    }
}

/// Replaces `before` with the number of set bits that precede each word of `mask`.
#[inline(always)]
pub(crate) fn count_before(mask: &[u64], before: &mut Vec<u32>) {
    before.resize(mask.len(), 0);
    let mut total = 0;
    for (before, word) in before.iter_mut().zip(mask) {
        *before = total;
        total += word.count_ones();
    }
}

/// The number of set bits of `mask` below `row`, given `count_before`'s result.
#[inline(always)]
pub(crate) fn rank(mask: &[u64], before: &[u32], row: u32) -> u32 {
    let (block, bit) = (row as usize / BLOCK, row as usize % BLOCK);
    before[block] + (mask[block] & ((1 << bit) - 1)).count_ones()
}
