//! Starting, switching and stopping what the lab runs. Call these between ticks.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{LabShip, Layout, Scene, Storm, Workload, colony, crowd};
use crate::{
    bullets::{Bullet, TickClock, run_cleanup},
    hash::StateHash,
};

/// Bullets that one step of a `LayoutSwitch` moves.
const BATCH: usize = 1 << 16;

/// Exists while the bullets are on their way to another layout. No tick may run meanwhile.
#[derive(Resource)]
pub(crate) struct LayoutSwitch {
    wanted: Workload,
    bullets: Vec<Bullet>,
    /// How many bullets the new layout has. `None` until it has replaced the old layout.
    moved: Option<usize>,
}

/// Starts `wanted`. If only the layout changes, every bullet is carried over and the run goes on.
pub(crate) fn start(world: &mut World, wanted: Workload) {
    start_gradually(world, wanted, Duration::MAX);
}

/// Like `start`, but a switch of layout that takes longer than `time` goes on in the next call.
pub(crate) fn start_gradually(world: &mut World, wanted: Workload, time: Duration) {
    let started = Instant::now();
    while world.contains_resource::<LayoutSwitch>() || world.get_resource() != Some(&wanted) {
        match world.remove_resource::<LayoutSwitch>() {
            Some(switch) => switch.step(world),
            None => begin(world, wanted),
        }
        if started.elapsed() >= time {
            break;
        }
    }
}

fn begin(world: &mut World, wanted: Workload) {
    run_cleanup(world);
    match world.get_resource::<Workload>().copied().filter(|it| it.is_same_run(&wanted)) {
        Some(running) if running.layout != wanted.layout || wanted.layout == Layout::Boxed => {
            let bullets = running.layout.snapshot(world);
            world.insert_resource(LayoutSwitch { wanted, bullets, moved: None });
        }
        Some(_) => world.insert_resource(wanted),
        None => {
            stop(world);
            world.resource_mut::<TickClock>().set_now(0);
            world.insert_resource(wanted);
            if wanted.scene == Scene::Colony {
                colony::found(world, &wanted);
            } else {
                let storm = Storm::new(&wanted);
                world.insert_resource(LabShip::new(storm.ship_start(), storm.bounds()));
                world.insert_resource(storm);
                wanted.layout.store().create(world, wanted.peak());
                if wanted.scene == Scene::Crowd {
                    crowd::start(world, &wanted);
                }
            }
            run_cleanup(world);
        }
    }
}

impl LayoutSwitch {
    /// Does the next part of the switch, and puts `self` back in the world unless it is finished.
    fn step(mut self, world: &mut World) {
        let layout = self.wanted.layout;
        if let Some(moved) = &mut self.moved {
            let batch = &self.bullets[*moved..self.bullets.len().min(*moved + BATCH)];
            layout.append(world, batch);
            *moved += batch.len();
        } else {
            world.resource::<Workload>().layout.destroy(world);
            world.insert_resource(self.wanted);
            layout.store().create(world, self.wanted.bullets);
            self.moved = Some(0);
        }
        if self.moved != Some(self.bullets.len()) {
            world.insert_resource(self);
        }
    }
}

/// Stops the lab, and frees what it holds.
pub(crate) fn stop(world: &mut World) {
    world.remove_resource::<LayoutSwitch>();
    if let Some(running) = world.remove_resource::<Workload>() {
        running.layout.destroy(world);
        colony::abandon(world);
        crowd::stop(world);
        world.remove_resource::<Storm>();
        world.remove_resource::<LabShip>();
    }
}

/// The hash of the committed state. It must not depend on layout, mode, kernel or threads.
pub(crate) fn state_hash(world: &mut World) -> StateHash {
    let mut hash = colony::state_hash(world);
    let layout = world.resource::<Workload>().layout;
    layout.store().each(world, &mut |bullet| hash.add(&bullet));
    let ship = world.resource::<LabShip>();
    hash.add(&ship.hitbox.to.to_array());
    hash.then(ship.hits)
}
