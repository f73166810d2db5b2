//! Showing how far a measurement has come.

use std::{thread, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    lab::measure::Progress,
    platform::{console::tell, signals},
};

/// Runs `work` on this thread while another shows progress: a bar on a terminal, or else a line for
/// each trial. Ctrl-C cancels the work.
pub(super) fn with_progress_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    signals::catch();
    let progress = Progress::default();
    let (finished, wait) = std::sync::mpsc::channel::<()>();
    thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let style =
                ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  {wide_msg}");
            let bar = ProgressBar::new(1000)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let (period, mut polls) = (Duration::from_millis(100), 0);
            while wait.recv_timeout(period) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                if signals::is_caught() {
                    progress.cancel();
                }
                polls += 1;
                if polls % if bar.is_hidden() { 20 } else { 3 } != 0 {
                    continue;
                }
                let (label, share) = (progress.label(), progress.share());
                if bar.is_hidden() && label != bar.message() {
                    tell(format_args!("{:>3.0}% {label}", share * 100.0));
                }
                bar.set_position((share * 1000.0) as u64);
                bar.set_message(label);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(finished);
        result
    })
}
