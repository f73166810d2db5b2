//! Seeded randomness, so that every run does the same work.

/// SplitMix64's output function. No two inputs give the same output.
pub(super) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

pub(super) fn shuffle<T>(items: &mut [T], seed: usize) {
    let start = mix(seed as u64);
    for last in 1..items.len() {
        let random = mix(start.wrapping_add(last as u64)) >> 32;
        items.swap(last, ((random * (last as u64 + 1)) >> 32) as usize);
    }
}

/// Each of `0..count` once.
pub(super) fn shuffled(count: usize, seed: usize) -> Vec<u32> {
    let mut rows: Vec<u32> = (0..count as u32).collect();
    shuffle(&mut rows, seed);
    rows
}
