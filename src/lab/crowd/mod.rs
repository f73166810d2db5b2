//! The crowd scene: rows that flow round walls towards the ship, and push each other apart.
//!
//! Its rows are born, move and die as the storm's do. This folder adds the steering.

mod entities;
mod maze;
mod steering;

use bevy::prelude::*;

pub(crate) use self::steering::Crowd;
use super::{Layout, Workload, layouts::running, steps::LabSet};
use crate::bullets::{Table, Tick};

pub(super) fn plugin(app: &mut App) {
    let steering = (
        steering::find_way,
        steering::steer_columns.run_if(running(Layout::Columns)),
        entities::steer_on_grid.run_if(running(Layout::Entities)),
        entities::steer_on_hash_map.run_if(running(Layout::HashedEntities)),
    );
    let steering = steering.chain().run_if(resource_exists::<Crowd>);
    app.add_systems(Tick, steering.in_set(LabSet::Steer));
}

pub(super) fn start(world: &mut World, workload: &Workload) {
    let crowd = Crowd::new(workload);
    world.resource_mut::<Table>().keep_sorted(Some(crowd.pushes.cells()));
    world.insert_resource(crowd);
}

pub(super) fn stop(world: &mut World) {
    world.remove_resource::<Crowd>();
    world.resource_mut::<Table>().keep_sorted(None);
}
