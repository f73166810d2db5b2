//! Starting, continuing and ending a run. Call these between ticks.

use bevy::prelude::*;

use super::{
    Arena, Content, Course, Density, GameEvent, Hull, InputLatch, Phase, Pickup, Run, RunSetup,
    Ship, ShipState, Spore,
    autopilot::Autopilot,
    director::Director,
    run::{START_BOMBS, START_ITEM_VALUE, START_LIVES},
    special::Special,
    thrash::Storm,
};
use crate::{
    bullets::{Bullet, Schema, Shot, TableCommands, TickClock},
    pattern::Scripts,
};

/// Ends whatever was running, and starts afresh. Nothing that came before affects the new run.
pub(crate) fn start_run(world: &mut World, setup: RunSetup) {
    end_run(world);
    world.resource_mut::<TickClock>().rewind();
    *world.resource_mut() = InputLatch::default();

    let last_stage = world.resource::<Content>().stages.len() - 1;
    let stage = match setup.course {
        Course::Campaign | Course::Endless => 0,
        Course::Stage(stage) | Course::Attack { stage, .. } => stage.min(last_stage),
    };
    let (mut ship, mut arena) = (Ship::default(), Arena::default());
    if setup.course == Course::Endless {
        let storm = Storm::new(setup.difficulty);
        arena.bounds = storm.bounds(0);
        arena.follow(ship.position);
        ship.shield_ticks = Ship::RESPAWN_SHIELD;
        world.insert_resource(storm);
        world.init_resource::<Density>();
    } else {
        world.insert_resource(Director::new(setup.course));
    }
    if setup.autopilot {
        world.init_resource::<Autopilot>();
    }
    world.resource_mut::<Scripts>().set_target(ship.position);
    world.insert_resource(Run::new(setup, stage));
    world.insert_resource(ship);
    world.insert_resource(arena);
    world.init_resource::<Special>();
}

/// Removes every trace of the run, and empties the tables. Harmless if there is none.
pub(crate) fn end_run(world: &mut World) {
    world.remove_resource::<Run>();
    world.remove_resource::<Ship>();
    world.remove_resource::<Arena>();
    world.remove_resource::<Director>();
    world.remove_resource::<Special>();
    world.remove_resource::<Storm>();
    world.remove_resource::<Density>();
    world.remove_resource::<Autopilot>();
    let hulls: Vec<_> = world.query_filtered::<Entity, With<Hull>>().iter(world).collect();
    for hull in hulls {
        world.despawn(hull);
    }
    world.resource_mut::<Scripts>().clear();
    world.resource_mut::<Events<GameEvent>>().clear();
    reset::<Bullet>(world);
    reset::<Shot>(world);
    reset::<Pickup>(world);
    reset::<Spore>(world);
}

/// Takes the continue on offer, if any: fresh stock and full power, at the cost of the score.
pub(crate) fn continue_run(world: &mut World) {
    let Some(mut run) = offer(world) else { return };
    run.phase = Phase::Playing;
    run.continues_left -= 1;
    (run.lives, run.bombs, run.power) = (START_LIVES, START_BOMBS, Run::MAX_POWER);
    (run.score, run.extends, run.item_value) = (0, 0, START_ITEM_VALUE);
    world.resource_mut::<Ship>().state = ShipState::Destroyed { ticks_left: 1 };
}

/// Turns down the continue on offer, if any.
pub(crate) fn give_up(world: &mut World) {
    if let Some(mut run) = offer(world) {
        run.phase = Phase::GameOver;
    }
}

fn offer(world: &mut World) -> Option<Mut<'_, Run>> {
    world.get_resource_mut::<Run>().filter(|run| run.phase == Phase::OfferingContinue)
}

fn reset<S: Schema>(world: &mut World) {
    bevy::ecs::system::SystemState::<TableCommands<S>>::new(world).get_mut(world).reset();
}
