//! Playing with no window, as fast as the processor allows.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Content, Desync, InputLatch, Playback, Replay, RowFigures, Run, RunSetup, Summary, TickInput,
    run::faults, start_playback, start_run,
};
use crate::bullets::{BulletPlugin, Strategy, run_one_tick};

/// What came of a run with no window, and what its player should be warned of.
pub(crate) struct Outcome<T> {
    pub result: T,
    pub rows: RowFigures,
    pub warnings: Vec<String>,
}

impl<T> Outcome<T> {
    fn of(world: &World, result: T) -> Self {
        Self { result, rows: RowFigures::of(world), warnings: faults::warnings(world) }
    }
}

/// Plays until the run is cleared, the lives are gone or `stop` says so, given the ticks played. It
/// takes no continue. Without the autopilot, the ship sits and fires.
pub(crate) fn play_headless(
    setup: RunSetup,
    content: Content,
    strategy: Strategy,
    mut stop: impl FnMut(u32) -> bool,
) -> Outcome<(Summary, Replay)> {
    let mut app = headless_app(content, strategy);
    let world = app.world_mut();
    start_run(world, setup);
    world.resource_mut::<InputLatch>().hold(TickInput::new(Vec2::ZERO, TickInput::FIRE));
    while world.get_resource::<Run>().is_some_and(|it| it.is_live() && !stop(it.ticks)) {
        run_one_tick(world);
    }
    let result = (Summary::of(world), Replay::so_far(world).expect("every run is recorded"));
    Outcome::of(world, result)
}

/// Plays a replay to its end, or to the first tick that differs from the record.
pub(crate) fn verify(replay: Arc<Replay>, strategy: Strategy) -> Outcome<Result<Summary, Desync>> {
    let mut app = headless_app(replay.content.clone(), strategy);
    start_playback(app.world_mut(), replay);
    loop {
        match app.world().resource::<Playback>().verdict {
            Some(result) => return Outcome::of(app.world(), result),
            None => run_one_tick(app.world_mut()),
        }
    }
}

pub(super) fn headless_app(content: Content, strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).insert_resource(content);
    app.add_plugins((AssetPlugin::default(), BulletPlugin::default(), super::plugin));
    app
}
