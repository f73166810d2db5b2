//! Measuring the machine that the program runs on.

mod calibrate;
mod chart;
mod cleanup_forms;
mod frames;
mod loops;
mod machine;
mod plans;
mod plugin_costs;
mod progress;
mod report;
mod scripted;
mod timing;
mod trial;

pub(crate) use self::{
    calibrate::starting_count,
    chart::{scaling_svg, series, series_color},
    cleanup_forms::{CleanupForm, CleanupResult, compare_cleanup_forms},
    frames::{FrameResult, time_frames},
    loops::{RandomAccess, random_access},
    machine::Machine,
    plans::{SCALING_COUNTS, best_forms, ladder, run_all, scaling},
    plugin_costs::{PluginCost, plugin_costs},
    progress::{Cancelled, Progress},
    report::{Outcome, Report, csv},
    scripted::{ScriptCost, script_cost},
    timing::percentile,
    trial::Trial,
};
use self::{report::Skipped, timing::seconds};
