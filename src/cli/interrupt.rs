//! Ctrl-C and SIGTERM, for the long commands that have no window. They stop at the next tick, and
//! give what they have finished.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use super::Failure;

static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A second signal ends the process at once. `ctrlc` would take SIGHUP too, and so defeat `nohup`.
pub(super) fn catch() {
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 130, ASKED.clone());
        let _ = flag::register(signal, ASKED.clone());
    }
}

pub(super) fn is_asked() -> bool {
    ASKED.load(Relaxed)
}

pub(super) fn verdict(cut_short: bool) -> Result<(), Failure> {
    if cut_short {
        Err(Failure::message("it was cut short; the results are what had been finished"))
    } else {
        Ok(())
    }
}
