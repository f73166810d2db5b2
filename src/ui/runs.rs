//! Starting and leaving runs.

use std::sync::Arc;

use bevy::prelude::*;

use super::screen::{BeforeTicks, InputStep, Play, Screen};
use crate::{
    bullets::TickClock,
    game::{self, Content, Playback, Replay, RunSetup},
    storage::{self, Notices, Unfinished},
};

/// Asks for a run, in place of whatever is on.
#[derive(Event)]
pub(crate) enum Start {
    Run(RunSetup),
    Replay(Arc<Replay>),
    /// Plays the replay of a run that was cut off, as fast as it can, and then hands over the ship.
    Resume(Arc<Replay>, Unfinished),
}

/// Exists while a run that was cut off is catching up.
#[derive(Resource)]
pub(super) struct Resuming;

/// The ship of a resumed run has just been handed over.
#[derive(Event)]
pub(super) struct Resumed;

/// Fast enough that only the time that a frame may spend on ticks limits it.
const RESUME_DOUBLINGS: u32 = 10;

/// Triggered when a run has been saved and removed, for whatever was showing it to forget it.
#[derive(Event)]
pub(super) struct RunLeft;

pub(super) fn plugin(app: &mut App) {
    let show = |mut screen: ResMut<NextState<Screen>>| screen.set(Screen::Playing);
    app.add_event::<Start>()
        .add_event::<Resumed>()
        .add_systems(
            PreUpdate,
            finish_resuming.run_if(resource_exists::<Resuming>).in_set(InputStep::Play),
        )
        .add_systems(PreUpdate, show.run_if(on_event::<Start>).in_set(InputStep::Decide))
        .add_systems(RunFixedMainLoop, start.run_if(in_state(Screen::Playing)).in_set(BeforeTicks))
        .add_systems(OnEnter(Play::Paused), storage::save_replay)
        .add_systems(OnExit(Screen::Playing), leave);
}

fn start(world: &mut World) {
    let Some(start) = world.resource_mut::<Events<Start>>().drain().last() else { return };
    leave(world);
    match start {
        Start::Run(setup) => {
            reload_content(world);
            game::start_run(world, setup);
        }
        Start::Resume(replay, unfinished) => {
            game::start_playback(world, replay);
            world.resource_mut::<Content>().is_custom = !unfinished.marker.ranked;
            storage::resume_saving(world, unfinished);
            world.insert_resource(Resuming);
            world.resource_mut::<TickClock>().set_doublings(RESUME_DOUBLINGS);
        }
        Start::Replay(replay) => game::start_playback(world, replay),
    }
}

/// So that whoever is writing a stage need only restart. A mistake leaves the last good files in use.
fn reload_content(world: &mut World) {
    match world.resource::<Content>().reloaded() {
        Some(Ok(content)) => world.insert_resource(content),
        Some(Err(error)) => world
            .resource_mut::<Notices>()
            .interrupt(format!("{error}. The last good files are in use.")),
        None => {}
    }
}

fn finish_resuming(world: &mut World) {
    let Some(verdict) = world.resource::<Playback>().verdict else { return };
    world.remove_resource::<Resuming>();
    world.resource_mut::<TickClock>().set_doublings(0);
    // One that is out of step stays a replay, whose last page says so.
    if verdict.is_ok() {
        game::take_over(world);
        world.send_event(Resumed);
    }
}

fn leave(world: &mut World) {
    storage::close_run(world);
    game::end_run(world);
    world.remove_resource::<Resuming>();
    world.trigger(RunLeft);
}
