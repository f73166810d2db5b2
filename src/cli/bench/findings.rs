//! Everything that one run measured, in the shape of its JSON.

use serde::Serialize;

use crate::lab::measure::{CleanupResult, FrameResult, Machine, PluginCost, Report, ScriptCost};

#[derive(Serialize)]
pub(super) struct Findings {
    pub machine: Machine,
    #[serde(flatten)]
    pub report: Report,
    pub cleanup: Vec<CleanupResult>,
    pub scripts: Vec<ScriptCost>,
    pub frames: Vec<FrameResult>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plugin: Vec<PluginCost>,
    /// Whether Ctrl-C or SIGTERM stopped the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
}

impl Findings {
    pub fn of(report: Report) -> Self {
        Self {
            machine: Machine::detect(),
            report,
            cleanup: vec![],
            scripts: vec![],
            frames: vec![],
            plugin: vec![],
            cut_short: false,
        }
    }
}
