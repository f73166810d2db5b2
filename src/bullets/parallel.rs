//! Sharing a pass between the threads of Bevy's compute pool.

use std::sync::{Mutex, PoisonError};

use super::{Strategy, crew};

/// Rows in one piece of parallel work. Fixed, so that results never depend on the thread count.
pub(crate) const CHUNK: usize = 16_384;

/// Below this many rows for each thread, waking it costs more than it saves. To measure it again,
/// see `docs/performance.md`.
const ROWS_PER_THREAD: usize = 50_000;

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
    crew::share(threads - 1, &drain);
}

#[cfg(test)]
mod tests {
    use std::{
        panic::catch_unwind,
        sync::atomic::{AtomicBool, Ordering::SeqCst},
        thread,
        time::Duration,
    };

    use super::*;

    /// Tests share the helpers, so one call may well get none. This repeats until one does.
    fn with_a_helper(on_helper: impl Fn() + Sync) {
        let (caller, helped) = (thread::current().id(), AtomicBool::new(false));
        let attempt = |_| {
            for_each(2, 0..8, |_| match thread::current().id() == caller {
                true => thread::sleep(Duration::from_millis(1)),
                false if helped.swap(true, SeqCst) => {}
                false => on_helper(),
            });
            helped.load(SeqCst)
        };
        assert!((0..10_000).any(attempt), "no helper ever came");
    }

    #[test]
    fn a_helpers_work_is_waited_for_and_its_panic_is_passed_on() {
        assert!(
            catch_unwind(|| with_a_helper(|| panic!("on purpose")))
                .is_err_and(|panic| { panic.downcast_ref() == Some(&"a helper thread panicked") })
        );
        let finished = AtomicBool::new(false);
        with_a_helper(|| {
            thread::sleep(Duration::from_millis(50));
            finished.store(true, SeqCst);
        });
        assert!(finished.load(SeqCst));
    }

    #[test]
    fn every_item_is_done_once_whatever_the_threads() {
        for threads in (1..=5).cycle().take(500) {
            let mut counts = [0; 100];
            for_each(threads, counts.iter_mut(), |count| *count += 1);
            assert_eq!(counts, [1; 100]);
        }
    }
}
