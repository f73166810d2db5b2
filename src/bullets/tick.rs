//! The order of things: tick, cleanup, tick, cleanup, with a frame's last cleanup in `PostUpdate`.
//!
//! ```text
//! frame: PreUpdate | Tick - Cleanup - Tick | Update | PostUpdate: Cleanup - sync | draw
//! ```
//!
//! In buffered mode, the default of the `Strategy` resource, systems in `Tick` only ask for spawns
//! and despawns. `Cleanup` carries them out, and sync then copies what is left for the renderer.

use std::time::Duration;

use bevy::{
    ecs::{
        event::{EventRegistry, EventUpdates, ShouldUpdateEvents},
        schedule::{ExecutorKind, ScheduleLabel},
    },
    platform::time::Instant,
    prelude::*,
};

use super::{
    AfterTick, Cleanup, CleanupSet, Tick, TickClock,
    collision::target::LastMoves,
    registry::{Registry, for_each_table},
    tick_input::{self, with_tick_input},
};

/// Once a frame's ticks have taken this long it runs no more, so that the window keeps answering.
const CATCH_UP_LIMIT: Duration = Duration::from_millis(150);

/// What the latest tick cost. Complete by the time `AfterTick` runs.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct TickCost {
    pub simulate: Duration,
    pub cleanup: Duration,
}

impl TickCost {
    pub fn total(&self) -> Duration {
        self.simulate + self.cleanup
    }
}

/// Whether a tick has run since the last cleanup.
#[derive(Resource, Default)]
struct AwaitsCleanup(bool);

pub(super) fn plugin(app: &mut App) {
    for label in [Tick.intern(), Cleanup.intern(), AfterTick.intern()] {
        // The threads go to work inside the passes; handing out whole systems only adds latency.
        app.edit_schedule(label, |schedule| {
            schedule.set_executor_kind(ExecutorKind::SingleThreaded);
        });
    }
    app.init_resource::<TickClock>()
        .init_resource::<TickCost>()
        .init_resource::<AwaitsCleanup>()
        .init_resource::<Time>()
        .init_resource::<Registry>()
        .init_resource::<LastMoves>()
        .add_plugins(tick_input::plugin)
        .add_systems(First, keep_events_for_ticks.before(EventUpdates))
        .add_systems(RunFixedMainLoop, run_due_ticks.in_set(RunFixedMainLoopSystem::FixedMainLoop))
        .add_systems(PostUpdate, run_cleanup.in_set(CleanupSet));
}

/// Runs one tick and its cleanup, whatever the time: for tests, lockstep and rollback.
///
/// Call it outside [`Tick`] and [`AfterTick`]. Pause the [`TickClock`] if no other ticks are to run.
/// An app with Bevy's `TimePlugin` must still be updated, because that is what drops old events.
pub fn run_one_tick(world: &mut World) {
    run_cleanup(world);
    simulate(world);
    run_cleanup(world);
    // Bevy does this once a frame. With no frames, its record of despawns would grow for ever.
    if !world.contains_resource::<Time<Virtual>>() {
        world.clear_trackers();
    }
}

fn run_due_ticks(world: &mut World) {
    let frame = world.get_resource::<Time<Virtual>>().map_or(Duration::ZERO, Time::delta);
    let mut clock = world.resource_mut::<TickClock>();
    let (due, stepping) = (clock.ticks_due(frame), clock.is_paused());
    let started = Instant::now();
    for _ in 0..due {
        // Applies the changes of the tick before, and whatever was asked for since.
        run_cleanup(world);
        if world.resource::<TickClock>().is_paused() && !stepping {
            break;
        }
        with_tick_input(world, simulate);
        if started.elapsed() > CATCH_UP_LIMIT {
            break;
        }
    }
}

fn simulate(world: &mut World) {
    world.resource_mut::<TickClock>().begin_tick();
    let now = world.resource::<TickClock>().now();
    for_each_table(world, |table, world| {
        (table.get_mut)(world).begin_tick(now);
        (table.age_hits)(world, now);
    });
    let simulate = run_in_tick(world, Tick);
    *world.resource_mut() = TickCost { simulate, cleanup: Duration::ZERO };
    world.resource_mut::<AwaitsCleanup>().0 = true;
}

/// Applies every buffer. The first call after a tick also runs `AfterTick`.
pub(crate) fn run_cleanup(world: &mut World) {
    let started = Instant::now();
    world.run_schedule(Cleanup);
    if std::mem::take(&mut world.resource_mut::<AwaitsCleanup>().0) {
        world.resource_mut::<TickCost>().cleanup = started.elapsed();
        run_in_tick(world, AfterTick);
    }
}

/// Runs a schedule with the tick's own `Time` and hits in the world. Returns how long it took.
fn run_in_tick(world: &mut World, schedule: impl ScheduleLabel) -> Duration {
    let switch_tables = |world: &mut World, now: Option<u32>| {
        for_each_table(world, |table, world| {
            (table.get_mut)(world).set_running_tick(now);
            (table.swap_hits)(world);
        });
    };
    let (now, time) = (world.resource::<TickClock>().now(), world.resource::<TickClock>().time());
    let frame_time = std::mem::replace(&mut *world.resource_mut(), time);
    switch_tables(world, Some(now));
    let started = Instant::now();
    world.run_schedule(schedule);
    let taken = started.elapsed();
    switch_tables(world, None);
    *world.resource_mut() = frame_time;
    taken
}

/// Bevy drops old events once `FixedUpdate` has had a chance to read them. This waits for `Tick` too.
fn keep_events_for_ticks(
    registry: Option<ResMut<EventRegistry>>,
    clock: Res<TickClock>,
    mut tick_at_last_update: Local<u32>,
) {
    let Some(mut registry) = registry.filter(|it| it.should_update == ShouldUpdateEvents::Ready)
    else {
        return;
    };
    if std::mem::replace(&mut *tick_at_last_update, clock.now()) == clock.now()
        && !clock.is_paused()
    {
        registry.should_update = ShouldUpdateEvents::Waiting;
    }
}
