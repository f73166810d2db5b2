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

/// Bevy would install no handler if any of its signals was being ignored, as in a background job.
pub(crate) fn close_window_on_signal() {
    let _ = ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit);
}

/// For the long commands that have no window, which stop at the next tick. A second signal ends the
/// process at once. `ctrlc` would take SIGHUP too, and so defeat `nohup`.
pub(crate) fn catch() {
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 130, CAUGHT.clone());
        let _ = flag::register(signal, CAUGHT.clone());
    }
}

pub(crate) fn is_caught() -> bool {
    CAUGHT.load(Relaxed)
}
