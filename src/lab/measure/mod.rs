//! Measuring the machine that the program runs on.

mod calibrate;
mod chart;
mod chart_shapes;
mod cleanup_forms;
mod effect_runs;
mod frame_cap;
mod frame_model;
mod frames;
mod loops;
mod machine;
mod plans;
mod plugin_costs;
mod progress;
mod report;
mod scaling_chart;
mod scripted;
mod svg;
mod trial;

use self::report::Skipped;
pub(crate) use self::{
    calibrate::{CountChooser, FrameSample, affordable_deaths, fitted},
    chart::{Axis, Chart, Series},
    chart_shapes::{ChartShape, Ink},
    cleanup_forms::{CleanupForm, CleanupResult, compare_cleanup_forms},
    effect_runs::{effect_chart, run_effects},
    frame_cap::{FrameCap, FrameTime},
    frames::{FrameResult, time_frames},
    loops::RandomAccess,
    machine::Machine,
    plans::{
        Rung, SCALING_COUNTS, best_forms, default_mode_forms, ladder, run_all, run_floor,
        run_ladder, run_random_access, scaling, time_puzzle,
    },
    plugin_costs::{PluginCost, plugin_costs},
    progress::{Cancelled, Progress},
    report::{Outcome, Report, csv},
    scaling_chart::scaling_chart,
    scripted::{ScriptCost, script_cost},
    svg::{Theme, svg},
    trial::Trial,
};
pub(crate) use super::timing::percentile;
use super::timing::{pass_seconds, passes_in_sample, seconds};
