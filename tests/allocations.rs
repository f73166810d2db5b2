//! A steady tick allocates only for the tasks of its parallel passes.
//! The counter sees every thread, so this test has its own process.

use std::{alloc::System, time::Duration};

use bevy::{
    ecs::schedule::ExecutorKind,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use cachestorm::{
    Bullet, BulletCommands, BulletPlugin, Hitbox, Key, Mode, Removal, Shape, Strategy, Style,
    Table, Tick, Tint, Zone,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static COUNTER: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const LIFE: u32 = 100;
const TICKS: usize = 300;

/// Every kind of call. Each tick is like the one before, so that nothing has a reason to grow.
fn churn(per_tick: u32) -> impl Fn(BulletCommands) {
    move |mut bullets| {
        let (now, ship) = (bullets.now(), Hitbox::still(Vec2::ZERO, 3.0));
        bullets.sweep(Rect::new(-1e4, -1e4, 1e4, 1e4), ship.reach(), |mut row| {
            if row.touches(&ship) {
                row.id();
                row.despawn();
            }
        });
        bullets.despawn_in(Zone::Disc { center: Vec2::Y * 500.0, radius: 30.0 });
        let bullet = |serial: u32| {
            let position = Vec2::new(-50.0, Key::new(serial).fraction() * 1e3);
            let style = Style::new(Shape::Orb, Tint::Red, 4.0);
            Bullet::new(now, position, Vec2::X, style).lasting(1 + serial % LIFE)
        };
        bullets.spawn_batch((0..per_tick).map(bullet));
        bullets.spawn(bullet(7));
        let doomed = bullets.spawn_tracked(bullet(8)).unwrap();
        assert!(bullets.set(doomed, bullet(9)) && bullets.despawn(doomed));
        bullets.visit(|mut row| row.set(row.get()));
        (0..per_tick / 100).for_each(|serial| _ = bullets.spawn_tracked(bullet(serial)));
    }
}

/// Allocations and reallocations in `TICKS` frames of one tick each.
fn allocations(mut strategy: Strategy, threads: usize, per_tick: u32) -> usize {
    strategy.threads = threads;
    let mut app = App::new();
    app.insert_resource(strategy)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)))
        .add_plugins((TimePlugin, BulletPlugin::default()))
        .add_systems(Tick, churn(per_tick));
    // Bevy's threaded executor allocates a task for each system that it runs.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
    let growing = Region::new(COUNTER);
    (0..2 * LIFE).for_each(|_| app.update());
    assert!(growing.change().allocations > 0, "the counter is not counting");
    assert!(app.world().resource::<Table>().len() > 40 * per_tick as usize);

    let steady = Region::new(COUNTER);
    (0..TICKS).for_each(|_| app.update());
    steady.change().allocations + steady.change().reallocations
}

#[test]
fn a_steady_tick_allocates_nothing_but_a_few_tasks() {
    for removal in [Removal::Ordered, Removal::Swap] {
        for mode in [Mode::Buffered, Mode::Immediate] {
            assert_eq!(allocations(Strategy::new(mode, removal), 1, 200), 0, "{mode} {removal}");
        }
        // The sweep, the blast and the cleanup each make a scope and a task, whatever the count.
        for per_tick in [4_000, 12_000] {
            let threaded = allocations(Strategy::new(Mode::Buffered, removal), 2, per_tick);
            println!("{removal}, two threads: {threaded} allocations in {TICKS} ticks");
            assert!((TICKS..=TICKS * 3 * 8).contains(&threaded), "{removal}: {threaded}");
        }
    }
}
