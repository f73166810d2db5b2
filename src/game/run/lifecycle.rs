//! Starting and ending a run. Call these between ticks.

use std::sync::Arc;

use bevy::prelude::*;

use super::{capacity, director::Director, row_counts::RowCounts, saved_state::EndRun};
use crate::{
    bullets::{Lasers, TickClock, reset_tables},
    game::{
        Arena, Content, Course, Faults, GameEvent, Gauge, InputLatch, Phase, Playback, Recorder,
        Replay, Rules, Run, RunSetup, Score, Ship, Stats, Stock,
        autopilot::Autopilot,
        enemies::{behaviours::BehaviourState, patterns::Patterns},
        garbage::Garbage,
        replay::checkpoint::Checkpoints,
        swarm,
        thrash::Thrash,
    },
    pattern::Scripts,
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
    insert_state(world, setup, stage);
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

/// Inserts the state that every stage opens with, whatever came before it.
pub(super) fn insert_state(world: &mut World, setup: RunSetup, stage: usize) {
    let content = world.resource::<Content>();
    let plan = setup.course.arena(content).cloned();
    let (rank, garbage) =
        (setup.difficulty.rank(), content.stages[stage].garbage.filter(|_| plan.is_none()));
    let run = Run {
        setup,
        phase: Phase::Playing,
        stage,
        ticks: 0,
        rank,
        garbage,
        hostile_rows: 0,
        is_aftermath: false,
    };
    let (mut ship, mut arena) = (Ship { kind: setup.ship, ..default() }, Arena::default());
    if let Some(plan) = &plan {
        arena = Arena { bounds: plan.bounds(), view: plan.bounds() };
        swarm::start(world, plan, setup, &mut ship);
    } else if setup.course.is_thrash() {
        let storm = Thrash::new(setup.difficulty);
        arena.bounds = storm.bounds(0);
        arena.follow(ship.position);
        ship.shield_ticks = Ship::RESPAWN_SHIELD;
        world.insert_resource(storm);
    } else {
        world.insert_resource(Director::new(setup.course));
    }
    world.resource_mut::<Lasers>().leaves_gaps = setup.rules < Rules::THIRD;
    world.resource_mut::<Scripts>().set_target(ship.position);
    world.insert_resource(run);
    world.init_resource::<Gauge>();
    world.init_resource::<Garbage>();
    world.insert_resource(ship);
    world.insert_resource(arena);
    world.init_resource::<BehaviourState>();
    Patterns::insert(world);
}

/// Removes the run's resources and entities, and empties the tables.
pub(super) fn clear_state(world: &mut World) {
    world.run_schedule(EndRun);
    world.insert_resource(Lasers::default());
    reset_tables(world);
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
    clear_state(world);
}
