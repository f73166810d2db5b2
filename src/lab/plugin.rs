//! The lab's systems, and an app that runs them with no window.

use bevy::prelude::*;

use super::{
    LabShip, Storm, Workload, colony, crowd, layouts, ship, start, steps::LabSet, storm,
    tick_record, viewer,
};
use crate::{
    bullets::{BulletPlugin, Strategy, Tick},
    game::{self, GameSet, InputSet},
    pattern,
};

pub(crate) fn plugin(app: &mut App) {
    let phases =
        (LabSet::Prepare, LabSet::Steer, LabSet::Act).chain().after(InputSet).after(GameSet);
    let prepare = (ship::fly, storm::prepare.run_if(resource_exists::<Storm>)).chain();
    app.configure_sets(Tick, phases.run_if(resource_exists::<LabShip>))
        .add_systems(Tick, prepare.in_set(LabSet::Prepare))
        .add_plugins((
            layouts::plugin,
            colony::plugin,
            crowd::plugin,
            tick_record::plugin,
            viewer::plugin,
        ));
}

/// An app with no window that runs `workload`.
pub(crate) fn headless(workload: Workload, strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins((
        BulletPlugin::default(),
        pattern::plugin,
        game::input_plugin,
        plugin,
    ));
    start(app.world_mut(), workload);
    app
}
