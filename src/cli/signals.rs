//! Quits in good order when the system asks, as it does at logout, so that the run is saved.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::prelude::*;
use signal_hook::{consts::signal, flag};

/// Bevy itself answers Ctrl-C.
const SIGNALS: &[i32] = &[
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];

pub(super) fn plugin(app: &mut App) {
    let asked = Arc::new(AtomicBool::new(false));
    for &signal in SIGNALS {
        // If this fails, the signal ends the process at once, as it would have anyway.
        let _ = flag::register(signal, asked.clone());
    }
    let exit = |mut exit: EventWriter<AppExit>| _ = exit.write(AppExit::Success);
    app.add_systems(Update, exit.run_if(move || asked.load(Relaxed)));
}
