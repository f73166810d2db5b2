//! How far a measurement has come, and a way to cancel it.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::Report;
use crate::platform::threads::let_frames_pass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the measurement was cancelled")]
pub(crate) struct Cancelled;

/// Shared between a measurement and whoever waits for it. Work is counted in bullet-ticks.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
    label: Mutex<String>,
    report: Mutex<Report>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress {
    pub fn share(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }

    pub fn label(&self) -> String {
        lock(&self.label).clone()
    }

    /// What has been measured so far.
    pub fn report(&self) -> Report {
        lock(&self.report).clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(super) fn add_to_report(&self, add: impl FnOnce(&mut Report)) {
        add(&mut lock(&self.report));
    }

    pub(super) fn expect(&self, work: u64) {
        self.done.store(0, Relaxed);
        self.total.store(work, Relaxed);
    }

    pub(super) fn announce(&self, label: String) {
        *lock(&self.label) = label;
    }

    /// Like `advance`, but also lets a browser draw frames. Use it in work that the panel starts.
    pub(super) async fn step(&self, work: u64) -> Result<(), Cancelled> {
        let_frames_pass().await;
        self.advance(work)
    }

    pub(super) fn advance(&self, work: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(work, Relaxed);
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}
