//! Starting and leaving runs.

use std::sync::Arc;

use bevy::prelude::*;

use super::screen::{BeforeTicks, InputStep, Play, Screen};
use crate::{
    game::{self, Replay, RunSetup},
    storage,
};

/// Asks for a run, in place of whatever is on.
#[derive(Event)]
pub(crate) enum Start {
    Run(RunSetup),
    Replay(Arc<Replay>),
}

/// Triggered when a run has been saved and removed, for whatever was showing it to forget it.
#[derive(Event)]
pub(super) struct RunLeft;

pub(super) fn plugin(app: &mut App) {
    let show = |mut screen: ResMut<NextState<Screen>>| screen.set(Screen::Playing);
    app.add_event::<Start>()
        .add_systems(PreUpdate, show.run_if(on_event::<Start>).in_set(InputStep::Decide))
        .add_systems(RunFixedMainLoop, start.run_if(in_state(Screen::Playing)).in_set(BeforeTicks))
        .add_systems(OnEnter(Play::Paused), storage::save_paused_run)
        .add_systems(OnExit(Screen::Playing), leave);
}

fn start(world: &mut World) {
    let Some(start) = world.resource_mut::<Events<Start>>().drain().last() else { return };
    leave(world);
    match start {
        Start::Run(setup) => game::start_run(world, setup),
        Start::Replay(replay) => game::start_playback(world, replay),
    }
}

fn leave(world: &mut World) {
    storage::close_run(world);
    game::end_run(world);
    world.trigger(RunLeft);
}
