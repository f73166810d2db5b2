//! What the user has asked for. The panel runs in `PostUpdate`, so it only writes requests here,
//! and they are applied between that frame's cleanup and the next tick.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Screen, play};
use crate::{
    bullets::{Strategy, TickClock},
    game::{self, Replay, Run, RunSetup},
    lab::{self, Experiment},
    storage,
};

#[derive(Resource)]
pub(crate) struct Wanted {
    pub strategy: Strategy,
    pub experiment: Experiment,
    /// While a slider is held, the scene is not rebuilt for each of its values.
    pub dragging: bool,
    /// To be started in place of whatever is on.
    pub start: Option<Start>,
}

pub(crate) enum Start {
    Run(RunSetup),
    Replay(Arc<Replay>),
}

/// Applies `Wanted`, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ApplySet;

pub(super) fn plugin(app: &mut App) {
    let strategy = *app.world().resource::<Strategy>();
    app.insert_resource(Wanted { strategy, experiment: default(), dragging: false, start: None })
        .add_systems(PreUpdate, apply_simulation.in_set(ApplySet));
}

fn apply_simulation(world: &mut World) {
    let Wanted { strategy, experiment, dragging, .. } = *world.resource();
    world.insert_resource(strategy);
    if let Some(start) = world.resource_mut::<Wanted>().start.take() {
        lab::stop(world);
        leave_run(world);
        match start {
            Start::Run(setup) => game::start_run(world, setup),
            Start::Replay(replay) => game::start_playback(world, replay),
        }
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
    storage::close_run(world);
    game::end_run(world);
    play::clear(world);
    world.resource_mut::<TickClock>().set_paused(false);
}
