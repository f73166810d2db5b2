//! Timing work, and summing up the times.

use std::hint::black_box;

use bevy::platform::time::Instant;

use crate::platform::machine::clock_step;

/// The value that `share` of `samples` are at or below.
pub(crate) fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    let rank = (samples.len() as f64 * share).ceil() as usize;
    samples.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

pub(super) fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    // `black_box` stops the compiler from merging calls, or moving one past the clock.
    black_box(work)();
    started.elapsed().as_secs_f64()
}

/// The seconds that a pass over `items` takes, as the mean of enough passes for the clock.
pub(super) fn pass_seconds(items: usize, mut pass: impl FnMut()) -> f64 {
    let passes = passes_in_sample(items);
    seconds(|| (0..passes).for_each(|_| pass())) / passes as f64
}

/// The passes in one sample: 1, unless the clock is coarse. It is the same for every rival.
pub(super) fn passes_in_sample(items: usize) -> usize {
    passes_for_step(items, clock_step().as_nanos() as usize)
}

/// Enough passes to last ten steps of the clock, at a nanosecond an item.
fn passes_for_step(items: usize, step_ns: usize) -> usize {
    (10 * step_ns).div_ceil(items.max(1)).clamp(1, 200)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_coarse_clock_takes_more_passes() {
        let cases = [(1, 0), (1_000_000, 100_000), (100_000, 100_000), (1_000, 1_000_000)];
        assert_eq!(cases.map(|(items, step)| super::passes_for_step(items, step)), [1, 1, 10, 200]);
    }
}
