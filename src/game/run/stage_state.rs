//! The state that lasts for one stage, or for the whole of a run that has no stages.

use bevy::prelude::*;

use super::{director::Director, saved_state::EndRun};
use crate::{
    bullets::{Lasers, reset_tables},
    game::{
        Arena, Content, Gauge, Phase, Risk, Rules, Run, RunSetup, Ship,
        enemies::{behaviours::BehaviourState, patterns::Patterns},
        garbage::Garbage,
        swarm,
        thrash::Thrash,
    },
    pattern::Scripts,
};

/// Inserts the state that every stage opens with, whatever came before it.
pub(super) fn insert(world: &mut World, setup: RunSetup, stage: usize) {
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
    world.init_resource::<Risk>();
    world.init_resource::<Garbage>();
    world.insert_resource(ship);
    world.insert_resource(arena);
    world.init_resource::<BehaviourState>();
    Patterns::insert(world);
}

/// Removes the run's resources and entities, and empties the tables.
pub(super) fn clear(world: &mut World) {
    world.run_schedule(EndRun);
    world.insert_resource(Lasers::default());
    reset_tables(world);
}
