//! Starting and ending a run. Call these between ticks.

use std::sync::Arc;

use bevy::prelude::*;

use super::{capacity, row_counts::RowCounts, stage_state};
use crate::{
    bullets::TickClock,
    game::{
        Content, Course, Faults, GameEvent, InputLatch, Playback, Recorder, Replay, Run, RunSetup,
        Score, Stats, Stock, autopilot::Autopilot, replay::checkpoint::Checkpoints, swarm,
    },
};

/// The game's own content, while a replay's has taken its place.
#[derive(Resource)]
struct OwnContent(Content);

/// Ends whatever was running, and starts afresh. Nothing that came before affects the new run.
pub(crate) fn start_run(world: &mut World, setup: RunSetup) {
    end_run(world);
    world.resource_mut::<TickClock>().set_now(0);
    *world.resource_mut() = InputLatch::default();

    let content = world.resource::<Content>();
    let last_stage = content.stages.len() - 1;
    let stage = match setup.course {
        Course::Campaign | Course::Endless | Course::Daily(_) => 0,
        Course::Swarm(_) | Course::DailySwarm(_) => 0,
        Course::Stage(stage) | Course::Attack { stage, .. } => stage.min(last_stage),
        Course::Extra => content.campaign_len().min(last_stage),
    };
    let last = if setup.course == Course::Campaign { content.campaign_len() - 1 } else { stage };
    let has_commits = content.stages[stage..=last].iter().any(|it| it.garbage.is_some());
    let flaws = content.stages[stage..=last].iter().flat_map(|it| it.flaws.clone());
    let faults = Faults::starting_with(flaws);
    stage_state::insert(world, setup, stage);
    if setup.autopilot && !setup.course.is_swarm() {
        world.init_resource::<Autopilot>();
    }
    capacity::limit(world, setup);
    world.insert_resource(Score::new(setup.difficulty, has_commits));
    world.insert_resource(Stock::new(setup, stage));
    world.init_resource::<RowCounts>();
    world.init_resource::<Stats>();
    world.insert_resource(faults);
    Recorder::start(world);
}

/// Ends whatever was running, and starts the replay.
pub(crate) fn start_playback(world: &mut World, replay: Arc<Replay>) {
    end_run(world);
    let own = std::mem::replace(&mut *world.resource_mut(), replay.content.clone());
    start_run(world, replay.setup);
    world.insert_resource(OwnContent(own));
    world.remove_resource::<Autopilot>();
    world.remove_resource::<swarm::Pilot>();
    stop_recording(world);
    let playback = Playback::new(world, replay);
    world.insert_resource(playback);
}

/// Hands a replay's ship to the player, and records on from the tick that it has reached.
pub(crate) fn take_over(world: &mut World) {
    if let Some(playback) = world.remove_resource::<Playback>() {
        world.resource_mut::<Run>().setup.autopilot = false;
        Recorder::continue_from(world, playback.replay.recording.clone(), playback.played);
    }
}

/// Stops recording, for a run that is only watched or checked.
pub(crate) fn stop_recording(world: &mut World) {
    world.remove_resource::<Recorder>();
}

/// Removes every trace of the run, and empties the tables. Harmless if there is none.
pub(crate) fn end_run(world: &mut World) {
    if let Some(OwnContent(content)) = world.remove_resource() {
        world.insert_resource(content);
    }
    world.remove_resource::<Checkpoints>();
    world.remove_resource::<Playback>();
    world.remove_resource::<Recorder>();
    world.remove_resource::<Faults>();
    world.resource_mut::<Events<GameEvent>>().clear();
    capacity::lift(world);
    stage_state::clear(world);
}
