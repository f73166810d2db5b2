//! Playing with no window, as fast as the processor allows.

use bevy::prelude::*;
use serde::Serialize;

use super::{Hull, InputLatch, Pickup, Run, RunSetup, Ship, Spore, TickInput, start_run};
use crate::{
    bullets::{Bullet, BulletPlugin, Shot, StateHash, Strategy, Table, run_one_tick},
    pattern::{self, Scripts},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Summary {
    pub ticks: u32,
    pub score: u64,
    pub deaths: u32,
    pub bombs_used: u32,
    pub cleared: bool,
    pub peak_bullets: usize,
    pub state_hash: StateHash,
}

impl Summary {
    /// Of the run in `world`, which must have one. Call it after cleanup.
    pub fn of(world: &mut World) -> Self {
        let state_hash = state_hash(world);
        let run = world.resource::<Run>();
        Self {
            ticks: run.tally.ticks,
            score: run.score,
            deaths: run.tally.deaths,
            bombs_used: run.tally.bombs_used,
            cleared: run.is_cleared(),
            peak_bullets: run.peak_bullets,
            state_hash,
        }
    }
}

/// Plays until the run is cleared, the lives are gone or `max_ticks` have passed. It takes no
/// continue. Without the autopilot, the ship sits and fires.
pub(crate) fn play_headless(setup: RunSetup, strategy: Strategy, max_ticks: u32) -> Summary {
    let mut app = headless_app(strategy);
    let world = app.world_mut();
    start_run(world, setup);
    world.resource_mut::<InputLatch>().hold(TickInput::new(Vec2::ZERO, TickInput::FIRE));
    while world
        .get_resource::<Run>()
        .is_some_and(|run| run.is_live() && run.tally.ticks < max_ticks)
    {
        run_one_tick(world);
    }
    Summary::of(world)
}

pub(super) fn headless_app(strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins((
        BulletPlugin::default(),
        pattern::plugin,
        super::plugin,
    ));
    app
}

fn state_hash(world: &mut World) -> StateHash {
    let numbers = |hull: &Hull| [hull.position.x, hull.position.y, hull.health_share];
    let hulls: StateHash = world.query::<&Hull>().iter(world).map(numbers).collect();
    let (run, ship) = (world.resource::<Run>(), world.resource::<Ship>());
    let wide = [
        world.resource::<Table<Bullet>>().state_hash().0,
        world.resource::<Table<Shot>>().state_hash().0,
        world.resource::<Table<Pickup>>().state_hash().0,
        world.resource::<Table<Spore>>().state_hash().0,
        world.resource::<Scripts>().len() as u64,
        run.score,
        run.item_value,
    ];
    let narrow = [
        run.phase as u32,
        run.stage as u32,
        run.lives,
        run.bombs,
        run.power,
        run.tally.ticks,
        ship.position.x.to_bits(),
        ship.position.y.to_bits(),
        ship.shield_ticks,
        ship.is_flying().into(),
    ];
    wide.into_iter().chain(narrow.map(u64::from)).fold(hulls, StateHash::then)
}
