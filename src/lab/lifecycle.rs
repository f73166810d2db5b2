//! Starting, switching and stopping what the lab runs. Call these between ticks.

use bevy::prelude::*;

use super::{Experiment, LabShip, Layout, Scene, Storm, colony};
use crate::{
    bullets::{TickClock, run_cleanup},
    hash::StateHash,
};

/// Starts `wanted`. If only the layout changes, every bullet is carried over and the run goes on.
pub(crate) fn start(world: &mut World, wanted: Experiment) {
    run_cleanup(world);
    match world.get_resource::<Experiment>().copied() {
        Some(running) if running == wanted => return,
        Some(running) if running.is_same_run(&wanted) => {
            world.insert_resource(wanted);
            if running.layout != wanted.layout || wanted.layout == Layout::Boxed {
                let snapshot = running.layout.snapshot(world);
                running.layout.unload(world);
                wanted.layout.load(world, &snapshot, wanted.bullets);
            }
        }
        _ => {
            stop(world);
            world.resource_mut::<TickClock>().set_now(0);
            world.insert_resource(wanted);
            if wanted.scene == Scene::Colony {
                colony::found(world, &wanted);
            } else {
                let storm = Storm::new(&wanted);
                world.insert_resource(LabShip::new(storm.ship_start(), storm.bounds()));
                world.insert_resource(storm);
                wanted.layout.load(world, &[], wanted.peak());
            }
        }
    }
    run_cleanup(world);
}

/// Stops the lab, and frees what it holds.
pub(crate) fn stop(world: &mut World) {
    if let Some(running) = world.remove_resource::<Experiment>() {
        running.layout.unload(world);
        colony::abandon(world);
        world.remove_resource::<Storm>();
        world.remove_resource::<LabShip>();
    }
}

/// The hash of the committed state. It must not depend on layout, mode, kernel or threads.
pub(crate) fn state_hash(world: &mut World) -> StateHash {
    let mut hash = colony::state_hash(world);
    let layout = world.resource::<Experiment>().layout;
    layout.store().each(world, &mut |bullet| hash.add(&bullet));
    let ship = world.resource::<LabShip>();
    hash.add(&ship.hitbox.to.to_array());
    hash.then(ship.hits)
}
