//! Ctrl-C and SIGTERM.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::app::TerminalCtrlCHandlerPlugin;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

static CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs Bevy's handler. Bevy itself would not if a signal was ignored, as in a background job.
pub(crate) fn close_window_on_signal() {
    let _ = ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit);
}

/// Catches SIGINT and SIGTERM, so that a windowless command can stop at its next tick. A second
/// signal ends the process at once. `ctrlc` would take SIGHUP too, and so defeat `nohup`.
pub(crate) fn catch() {
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 130, CAUGHT.clone());
        let _ = flag::register(signal, CAUGHT.clone());
    }
}

pub(crate) fn is_caught() -> bool {
    CAUGHT.load(Relaxed)
}
