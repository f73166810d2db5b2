//! The lab: scenes to measure, rival layouts to run them on, and the measuring. Needs no window.

mod colony;
mod experiment;
pub(crate) mod inspector;
mod layouts;
pub(crate) mod measure;
pub(crate) mod memory;
mod range;
mod ship;
mod storm;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use self::{
    colony::{Colony, ColonySpore},
    experiment::{Experiment, MOST_BULLETS, Scene, start, state_hash, stop},
    layouts::{Layout, RivalTotals, draw_rivals},
    range::Range,
    ship::LabShip,
    storm::Storm,
};
use crate::{
    bullets::{Bullet, BulletPlugin, Strategy, Tick},
    game::{self, GameSet, InputSet},
    pattern,
};

/// What one row of the columns takes, its id slot included.
const COLUMN_ROW_BYTES: usize = size_of::<Bullet>() + size_of::<u32>();

/// The phases of a lab tick, after the tick's input has been taken.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum LabSet {
    /// Moves the ship, and fixes the tick's rule.
    Prepare,
    /// When it starts, the rule is fixed. The one layout or scene that is running acts here.
    Act,
}

pub(crate) fn plugin(app: &mut App) {
    let phases = (LabSet::Prepare, LabSet::Act).chain().after(InputSet).after(GameSet);
    let prepare = (ship::fly, storm::prepare.run_if(resource_exists::<Storm>)).chain();
    app.configure_sets(Tick, phases.run_if(resource_exists::<LabShip>))
        .add_systems(Tick, prepare.in_set(LabSet::Prepare))
        .add_plugins((layouts::plugin, colony::plugin, range::plugin));
}

/// An app with no window that runs `experiment`.
pub(crate) fn headless(experiment: Experiment, strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins((
        BulletPlugin::default(),
        pattern::plugin,
        game::input_plugin,
        plugin,
    ));
    start(app.world_mut(), experiment);
    app
}
