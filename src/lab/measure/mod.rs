//! Measuring the machine that the program runs on.

mod calibrate;
mod chart;
mod cleanup_forms;
mod frames;
mod loops;
mod machine;
mod plans;
mod progress;
mod scripted;
mod trial;

pub(crate) use self::{
    calibrate::starting_count,
    chart::{series, series_color, sweep_svg},
    cleanup_forms::{CleanupForm, CleanupResult, compare_cleanup_forms},
    frames::{FrameResult, time_frames},
    loops::{RandomAccess, random_access},
    machine::Machine,
    plans::{Report, SWEEP_COUNTS, best_forms, ladder, run_all, sweep},
    progress::{Cancelled, Progress},
    scripted::{ScriptCost, script_cost},
    trial::{Outcome, Skipped, Trial},
};

/// The value that `share` of `samples` are at or below.
pub(crate) fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    let rank = (samples.len() as f64 * share).ceil() as usize;
    samples.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

/// How long `work` takes, in seconds.
fn seconds(work: impl FnOnce()) -> f64 {
    let started = std::time::Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// A header and a line for each row, or nothing if there are no rows.
pub(crate) fn csv(rows: &[impl serde::Serialize]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}
