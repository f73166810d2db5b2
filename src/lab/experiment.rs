//! What the lab is running, and how to change it.

use bevy::prelude::*;
use clap::ValueEnum;
use serde::Serialize;

use super::{LabShip, Layout, Storm, colony};
use crate::bullets::{BulletPlugin, StateHash, TickClock, run_cleanup};

pub(crate) const MOST_BULLETS: usize = BulletPlugin::DEFAULT_CAPACITY;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scene {
    /// Steady churn.
    #[default]
    Storm,
    /// The storm, with shockwaves that kill up to half of it in one tick.
    Burst,
    /// Spores that feed, split, starve and sicken. Columns only.
    Colony,
}

/// Exists while the lab runs. Change it only through `start`.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Experiment {
    pub scene: Scene,
    pub layout: Layout,
    /// The storm's population. For the colony, it sets the size of the field.
    pub bullets: usize,
    /// The percentage of the storm that is replaced in each tick.
    pub churn: f32,
    pub seed: u64,
}

impl Default for Experiment {
    fn default() -> Self {
        let (scene, layout) = (Scene::default(), Layout::default());
        Self { scene, layout, bullets: 100_000, churn: 0.5, seed: 1 }
    }
}

impl Experiment {
    /// The most bullets that a window can run this on, and why.
    pub fn limit(&self) -> (usize, &'static str) {
        match self.scene {
            Scene::Colony => (500_000, "every spore is visited four times a tick"),
            _ => self.layout.live_limit(),
        }
    }

    /// The nearest experiment that a window can run.
    #[must_use]
    pub fn within_limits(mut self) -> Self {
        if self.scene == Scene::Colony {
            self.layout = Layout::Columns;
        }
        Self { bullets: self.bullets.min(self.limit().0), ..self }
    }
}

/// Starts `wanted`. If only the layout changes, every bullet is carried over and the run goes on.
pub(crate) fn start(world: &mut World, wanted: Experiment) {
    run_cleanup(world);
    match world.get_resource::<Experiment>().copied() {
        Some(running) if running == wanted => return,
        Some(running) if running == (Experiment { layout: running.layout, ..wanted }) => {
            let snapshot = running.layout.snapshot(world);
            running.layout.store().unload(world);
            world.insert_resource(wanted);
            wanted.layout.store().load(world, &snapshot, wanted.bullets);
        }
        _ => {
            stop(world);
            world.resource_mut::<TickClock>().rewind();
            world.insert_resource(wanted);
            if wanted.scene == Scene::Colony {
                colony::found(world, &wanted);
            } else {
                let storm = Storm::new(&wanted);
                world.insert_resource(LabShip::new(storm.calm_spot(), storm.bounds()));
                world.insert_resource(storm);
                wanted.layout.store().load(world, &[], wanted.bullets);
            }
        }
    }
    run_cleanup(world);
}

/// Stops the lab, and frees what it holds.
pub(crate) fn stop(world: &mut World) {
    if let Some(running) = world.remove_resource::<Experiment>() {
        running.layout.store().unload(world);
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
