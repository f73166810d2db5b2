//! What scripted bullets cost, among few plain bullets and among many.

use std::sync::Arc;

use bevy::{platform::time::Instant, prelude::*, tasks::block_on};
use serde::Serialize;

use super::{Cancelled, Progress, Trial, percentile};
use crate::{
    bullets::{Key, Removal, Strategy, Tick, TickCost, run_one_tick},
    game::InputSet,
    lab::Workload,
    pattern::{Pattern, ScriptSet, Scripts},
    units,
};

/// Fires 1,000 bullets over 100 ticks. Each steers in every tick, and fires in every thirtieth.
const SWARM: &[u8] = include_bytes!("../../../assets/bench/swarm.xml");
const TICKS: usize = 300;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct ScriptCost {
    pub removal: Removal,
    pub plain_bullets: usize,
    pub scripted_bullets: usize,
    /// The median time of the system that steps the scripts.
    pub scripts_ms: f64,
    /// The median tick of the same world before the scripts were started.
    pub plain_tick_ms: f64,
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    laps_ms: Vec<f64>,
}

pub(crate) fn script_cost(
    bullets: usize,
    removal: Removal,
    progress: &Progress,
) -> Result<ScriptCost, Cancelled> {
    let trial = Trial::new(Workload { bullets, ..default() }, Strategy { removal, ..default() });
    progress.announce(format!("scripts among {bullets} bullets"));
    progress.expect((bullets * trial.ageing_ticks() as usize) as u64);
    let mut app = block_on(trial.aged(trial.ageing_ticks(), progress))?;
    let start = |mut watch: ResMut<Stopwatch>| watch.started = Instant::now();
    let stop = |mut watch: ResMut<Stopwatch>| {
        let lap = units::ms(watch.started.elapsed());
        watch.laps_ms.push(lap);
    };
    app.insert_resource(Stopwatch { started: Instant::now(), laps_ms: Vec::new() })
        .add_systems(Tick, (start.before(ScriptSet), stop.after(ScriptSet).before(InputSet)));

    let world = app.world_mut();
    let run = |world: &mut World, ticks: usize| -> Vec<f64> {
        world.resource_mut::<Stopwatch>().laps_ms.clear();
        let tick = |_| {
            run_one_tick(world);
            units::ms(world.resource::<TickCost>().total())
        };
        (0..ticks).map(tick).collect()
    };
    let plain_tick_ms = percentile(&mut run(world, TICKS), 0.5);
    let swarm = Pattern::from_bytes("swarm.xml", SWARM).expect("the built-in pattern is tested");
    world.resource_mut::<Scripts>().start(Arc::new(swarm), Vec2::new(0.0, 200.0), 0.5, Key::new(0));
    run(world, 120);
    run(world, TICKS);
    Ok(ScriptCost {
        removal,
        plain_bullets: bullets,
        scripted_bullets: world.resource::<Scripts>().count(),
        scripts_ms: percentile(&mut world.resource_mut::<Stopwatch>().laps_ms, 0.5),
        plain_tick_ms,
    })
}
