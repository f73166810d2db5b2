//! Sharing a pass between the threads of Bevy's compute pool.

use std::sync::{Mutex, PoisonError};

use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Runs `work` on every item, on `threads` threads, of which the caller is one.
pub(crate) fn for_each<I: Iterator + Send>(
    threads: usize,
    items: I,
    work: impl Fn(I::Item) + Sync,
) {
    let threads = threads.min(items.size_hint().1.unwrap_or(threads));
    if threads <= 1 {
        return items.for_each(work);
    }
    #[cfg(test)]
    let work = super::tests::counting_other_threads(work);
    // Threads take items from one queue, so the pass never waits on a late thread's share.
    let queue = Mutex::new(items);
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(take).for_each(&work);
    ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for _ in 1..threads {
            scope.spawn(async { drain() });
        }
        drain();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_done_once_whatever_the_threads() {
        for threads in (1..=5).cycle().take(500) {
            let mut counts = [0; 100];
            for_each(threads, counts.iter_mut(), |count| *count += 1);
            assert_eq!(counts, [1; 100]);
        }
    }
}
