//! What the user has asked for. The panel runs in `PostUpdate`, so it only writes requests here,
//! and they are applied between that frame's cleanup and the next tick.

use bevy::prelude::*;

use super::{Screen, play};
use crate::{
    bullets::{Strategy, TickClock},
    game::{self, Run, RunSetup},
    lab::{self, Experiment},
};

#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub strategy: Strategy,
    pub experiment: Experiment,
    /// While a slider is held, the scene is not rebuilt for each of its values.
    pub dragging: bool,
    /// A run to start, in place of whatever is on.
    pub run: Option<RunSetup>,
}

/// Applies `Wanted`, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ApplySet;

pub(super) fn plugin(app: &mut App) {
    let strategy = *app.world().resource::<Strategy>();
    app.insert_resource(Wanted { strategy, experiment: default(), dragging: false, run: None })
        .add_systems(PreUpdate, apply_simulation.in_set(ApplySet));
}

fn apply_simulation(world: &mut World) {
    let Wanted { strategy, experiment, dragging, .. } = *world.resource();
    world.insert_resource(strategy);
    if let Some(setup) = world.resource_mut::<Wanted>().run.take() {
        lab::stop(world);
        leave_run(world);
        game::start_run(world, setup);
        world.insert_resource(Screen::Playing);
    }
    if world.resource::<Screen>().runs_lab() && !dragging {
        if world.contains_resource::<Run>() {
            leave_run(world);
        }
        let experiment = experiment.within_limits();
        world.resource_mut::<Wanted>().experiment = experiment;
        if world.get_resource() != Some(&experiment) {
            lab::start(world, experiment);
        }
    }
}

fn leave_run(world: &mut World) {
    game::end_run(world);
    play::clear(world);
    world.resource_mut::<TickClock>().set_paused(false);
}
