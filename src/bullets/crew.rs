//! Helpers on Bevy's compute pool, which join in whatever job is posted.
//!
//! `TaskPool::scope` allocates its tasks, and then sleeps until each has run, even one that wakes
//! too late to find any work. These helpers are spawned once, and only a busy one is waited for.

use std::{
    future::poll_fn,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex, MutexGuard, PoisonError, RwLock, TryLockError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    task::{Poll, Waker},
    time::{Duration, Instant},
};

use bevy::tasks::{ComputeTaskPool, TaskPool};

/// A helper stays awake this long after a job, which spans the gap between a sweep and its cleanup.
const LINGER: Duration = Duration::from_micros(200);

type Job<'a> = &'a (dyn Fn() + Sync);

/// How many helpers there are. Whoever holds this lock is the one that may post a job.
static HIRED: Mutex<usize> = Mutex::new(0);
/// A helper holds this for reading for as long as it works.
static JOB: RwLock<Option<Job<'static>>> = RwLock::new(None);
/// How many more helpers may join the job.
static PLACES: AtomicUsize = AtomicUsize::new(0);
static SLEEPERS: Mutex<Vec<Waker>> = Mutex::new(Vec::new());
static AWAKE: AtomicUsize = AtomicUsize::new(0);
static PANICKED: AtomicBool = AtomicBool::new(false);

/// Calls `job` on this thread, and at the same time on up to `helpers` others.
pub(super) fn share(helpers: usize, job: Job<'_>) {
    let mut hired = match HIRED.try_lock() {
        Ok(hired) => hired,
        Err(TryLockError::Poisoned(hired)) => hired.into_inner(),
        // Another world has the helpers, and so the cores too.
        Err(TryLockError::WouldBlock) => return job(),
    };
    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    while *hired < helpers.min(pool.thread_num()) {
        pool.spawn(help()).detach();
        *hired += 1;
    }

    #[allow(unsafe_code, reason = "lends a borrow to other threads, as any scope does")]
    // SAFETY: the reference is reachable only through `JOB`, and is used only under its read lock.
    // `Withdrawal` removes it under the write lock before this function returns or unwinds.
    let lent = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
    let withdrawal = Withdrawal;
    PANICKED.store(false, SeqCst);
    post(Some(lent));
    PLACES.store(helpers, SeqCst);
    let mut sleepers = sleepers();
    let kept = sleepers.len().saturating_sub(helpers.saturating_sub(AWAKE.load(SeqCst)));
    sleepers.drain(kept..).for_each(Waker::wake);
    drop(sleepers);

    job();
    drop(withdrawal);
    assert!(!PANICKED.load(SeqCst), "a helper thread panicked");
}

struct Withdrawal;

impl Drop for Withdrawal {
    fn drop(&mut self) {
        PLACES.store(0, SeqCst);
        post(None);
    }
}

/// Waits for the helpers that are at work. They have one item each left, so it does not sleep.
fn post(job: Option<Job<'static>>) {
    loop {
        match JOB.try_write() {
            Ok(mut posted) => return *posted = job,
            Err(_) => std::thread::yield_now(),
        }
    }
}

fn sleepers() -> MutexGuard<'static, Vec<Waker>> {
    SLEEPERS.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn help() {
    poll_fn(|context| {
        AWAKE.fetch_add(1, SeqCst);
        let mut last_job = Instant::now();
        while last_job.elapsed() < LINGER {
            if PLACES.fetch_update(SeqCst, SeqCst, |places| places.checked_sub(1)).is_err() {
                // Not a bare spin, because it may have been woken on the caller's own core.
                std::thread::yield_now();
            } else if let Ok(posted) = JOB.try_read() {
                let failed = posted.is_some_and(|job| catch_unwind(AssertUnwindSafe(job)).is_err());
                PANICKED.fetch_or(failed, SeqCst);
                last_job = Instant::now();
            }
        }
        AWAKE.fetch_sub(1, SeqCst);
        // A job posted just now goes without this helper, which costs time and nothing else.
        sleepers().push(context.waker().clone());
        Poll::Pending
    })
    .await
}
