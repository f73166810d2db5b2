//! Sharing a pass between the threads of Bevy's compute pool.

use std::sync::{Mutex, PoisonError};

use bevy::tasks::{ComputeTaskPool, TaskPool};

use super::Strategy;

/// Rows in one piece of parallel work. Fixed, so that results never depend on the thread count.
pub(crate) const CHUNK: usize = 16_384;

/// Below this many rows for each thread, waking it costs more than it saves.
const ROWS_PER_THREAD: usize = 100_000;

impl Strategy {
    /// How many threads a pass that streams through `rows` rows should use.
    pub(crate) fn threads_for(&self, rows: usize) -> usize {
        (rows / ROWS_PER_THREAD).clamp(1, self.threads.max(1))
    }
}

/// Runs `work` on every item, on `threads` threads, of which the caller is one.
pub(crate) fn for_each<I: Iterator + Send>(
    threads: usize,
    items: I,
    work: impl Fn(I::Item) + Sync,
) {
    if threads <= 1 {
        return items.for_each(work);
    }
    // Items are taken, not dealt out, so a thread that wakes late holds nobody up.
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
