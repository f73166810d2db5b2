//! The lab: scenes to measure, rival layouts to run them on, and the measuring. Needs no window.

mod colony;
mod experiment;
pub(crate) mod inspector;
mod layouts;
mod lifecycle;
pub(crate) mod measure;
pub(crate) mod memory;
mod plugin;
mod ship;
mod steps;
mod storm;
#[cfg(test)]
mod tests;
mod viewer;

pub(crate) use self::{
    colony::Colony,
    experiment::{Experiment, Scene},
    layouts::{Layout, MOST_BULLETS, RivalTotals, draw_rivals},
    lifecycle::{start, state_hash, stop},
    plugin::{headless, plugin},
    ship::LabShip,
    storm::Storm,
    viewer::{Subject, Viewer},
};
