//! The lab: scenes to measure, rival layouts to run them on, and the measuring. Needs no window.

pub(crate) mod cache_model;
mod colony;
mod crowd;
pub(crate) mod effects;
pub(crate) mod inspector;
mod layouts;
mod lifecycle;
pub(crate) mod measure;
pub(crate) mod memory;
mod plugin;
pub(crate) mod puzzles;
mod ship;
mod spread;
mod steps;
mod storm;
#[cfg(test)]
mod tests;
mod tick_record;
mod timing;
mod traffic;
mod viewer;
mod workload;

pub(crate) use self::{
    colony::Colony,
    crowd::Crowd,
    layouts::{Access, Layout, MOST_BULLETS, RivalTotals, draw_rivals},
    lifecycle::{LayoutSwitch, start, start_gradually, state_hash, stop},
    plugin::{headless, plugin},
    ship::LabShip,
    spread::{Ratio, Spread},
    storm::Storm,
    tick_record::{TickRecord, TickRecorder},
    traffic::Traffic,
    viewer::{Subject, Viewer},
    workload::{Scene, Workload},
};
