//! Starting and leaving runs.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    bullets::{TICKS_PER_SECOND, TickClock},
    game::{self, Checkpoints, Content, Marks, Playback, Replay, Run, RunSetup},
    storage::{self, Claim, Notices, Settings},
    ui::screen::{BeforeTicks, InputStep, Play, Screen},
};

/// Asks for a run, which replaces any that is under way.
#[derive(Event)]
pub(crate) enum Start {
    Run(RunSetup),
    Replay(Arc<Replay>),
    /// The same course again. For a run that was taken over, that is its replay, from where it was.
    Again,
    /// Plays the last stage of a run that was cut off, as fast as it can, and then hands over the ship.
    Resume(Arc<Replay>, Claim),
}

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeJump {
    /// Seeks to this tick of the replay.
    To(usize),
    TakeOver,
    Rewind,
}

/// How far one press goes back or forward in a replay.
pub(crate) const SEEK_TICKS: usize = 10 * TICKS_PER_SECOND as usize;

pub(crate) fn may_rewind(run: &Run) -> bool {
    !run.setup.course.is_ranked() || run.setup.marks.edited
}

/// Exists while the run is one that was taken over from this replay, at this tick.
#[derive(Resource)]
pub(crate) struct TakenOver(pub Arc<Replay>, pub usize);

/// The last run started since the game was opened, on a course that has high scores.
#[derive(Resource)]
pub(crate) struct LastPlayed(pub RunSetup);

/// Exists while a run that was cut off is catching up.
#[derive(Resource)]
pub(crate) struct Resuming;

/// Exists while a replay is being played at full speed, to reach a tick.
#[derive(Resource)]
pub(crate) struct Seeking {
    pub(crate) tick: usize,
    /// The speed and the pause to put back when the seek ends.
    pub(crate) doublings: u32,
    pub(super) was_held: bool,
}

/// The ship of a resumed run or a replay has just been handed over.
#[derive(Event)]
pub(crate) struct Resumed;

/// So many doublings of speed that only a frame's time budget for ticks limits it.
pub(super) const FULL_SPEED_DOUBLINGS: u32 = 10;

/// Triggered when a run has been saved and removed, so that the UI can clear what it showed of it.
#[derive(Event)]
pub(crate) struct RunLeft;

/// Triggered when a time jump, or leaving the run, makes the effects on the field out of date.
#[derive(Event)]
pub(crate) struct Interrupted;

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
        .add_systems(OnEnter(Play::Paused), storage::save_progress)
        .add_systems(OnExit(Screen::Playing), leave);
}

pub(crate) fn start(world: &mut World) {
    let Some(start) = world.resource_mut::<Events<Start>>().drain().last() else { return };
    let start = match (start, world.get_resource::<Playback>(), world.get_resource::<TakenOver>()) {
        (Start::Again, Some(playback), _) => Start::Replay(playback.replay.clone()),
        (Start::Again, _, Some(&TakenOver(ref replay, tick))) => {
            let replay = replay.clone();
            world.send_event(TimeJump::To(tick));
            Start::Replay(replay)
        }
        (Start::Again, ..) => {
            let setup = world.get_resource::<Run>().map(|run| run.setup).unwrap_or_default();
            let course = setup.course.as_of_today();
            // Practice repeats itself exactly, but a score must not be set on a storm learnt by heart.
            let seed = if course.is_ranked() { course.new_seed() } else { setup.seed };
            Start::Run(RunSetup { course, seed, ..setup })
        }
        (other, ..) => other,
    };
    leave(world);
    match start {
        Start::Again => {}
        Start::Run(setup) => {
            reload_content(world);
            let extra_lives =
                if setup.autopilot { 0 } else { world.resource::<Settings>().extra_lives.0 as u8 };
            let marks = Marks { assisted: extra_lives > 0, ..default() };
            // The rules are reset, because this may restart a resumed run that had older ones.
            game::start_run(world, RunSetup { extra_lives, marks, rules: default(), ..setup });
            if setup.course.is_ranked() {
                world.insert_resource(LastPlayed(setup));
            } else {
                Checkpoints::keep(world);
            }
        }
        Start::Resume(replay, claim) => {
            if replay.setup.course.is_ranked() {
                world.insert_resource(LastPlayed(replay.setup));
            }
            // Old markers do not say whether practice sets records, so compare the content too.
            let own = world.resource::<Content>();
            let is_own = !own.is_custom
                && replay
                    .content
                    .sources
                    .iter()
                    .all(|(path, bytes)| own.sources.get(path) == Some(bytes));
            game::start_playback(world, replay);
            game::seek(world, usize::MAX);
            world.resource_mut::<Content>().is_custom = !claim.sets_records && !is_own;
            storage::resume_saving(world, claim);
            world.insert_resource(Resuming);
            world.resource_mut::<TickClock>().set_doublings(FULL_SPEED_DOUBLINGS);
        }
        Start::Replay(replay) => {
            game::start_playback(world, replay);
            Checkpoints::keep(world);
        }
    }
}

/// Reloads the stage files, so that a restart shows edits. A mistake leaves the last good ones.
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
    // A run that is out of step with its recording stays a replay, whose last page says so.
    if verdict.is_ok() {
        game::take_over(world);
        if may_rewind(world.resource()) {
            Checkpoints::keep(world);
        }
        world.send_event(Resumed);
    }
}

fn leave(world: &mut World) {
    storage::close_run(world);
    game::end_run(world);
    world.remove_resource::<Resuming>();
    world.remove_resource::<Seeking>();
    world.remove_resource::<TakenOver>();
    world.trigger(RunLeft);
    world.trigger(Interrupted);
}
