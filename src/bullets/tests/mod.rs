mod cleanup;
mod contract;
mod frames;
mod model;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::*;

pub(crate) const WORLD: Rect = Rect { min: Vec2::splat(-1e4), max: Vec2::splat(1e4) };

/// A seeded, quick configuration for property tests.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(60);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..default() }
}

pub(crate) fn all_modes() -> [Strategy; 4] {
    use {Mode::*, Removal::*};
    [(Buffered, Ordered), (Buffered, Swap), (Immediate, Ordered), (Immediate, Swap)]
        .map(|(mode, removal)| Strategy { mode, removal, ..default() })
}

/// Shares even the smallest pass between `threads` threads.
pub(crate) fn threaded(strategy: Strategy, threads: usize) -> Strategy {
    Strategy { threads, rows_per_thread: 1, ..strategy }
}

thread_local! {
    static DONE_ELSEWHERE: Arc<AtomicUsize> = Arc::default();
}

pub(super) fn counting_other_threads<T>(work: impl Fn(T) + Sync) -> impl Fn(T) + Sync {
    let (caller, count) = (thread::current().id(), DONE_ELSEWHERE.with(Arc::clone));
    move |item| {
        count.fetch_add(usize::from(thread::current().id() != caller), Relaxed);
        // On a busy machine the caller could otherwise finish before any other thread woke.
        if count.load(Relaxed) == 0 {
            thread::sleep(std::time::Duration::from_micros(200));
        }
        work(item);
    }
}

/// The pieces of this thread's passes that other threads have done since the last call.
pub(crate) fn take_work_of_other_threads() -> usize {
    DONE_ELSEWHERE.with(|count| count.swap(0, Relaxed))
}

fn app(strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins(BulletPlugin::with_max_rows(1_000));
    app
}

/// A still bullet that is known by its x.
fn at(x: usize) -> Bullet {
    Bullet::new(0, Vec2::new(x as f32, 0.0), Vec2::ZERO, Style::new(Shape::Orb, Tint::Red, 1.0))
}

/// Runs `system` as a tick would, and then cleanup.
fn commit<T: 'static>(
    app: &mut App,
    system: impl FnMut(BulletCommands) -> T + Send + Sync + 'static,
) -> T {
    let mut system = system;
    let result = app.world_mut().run_system_once(move |bullets: BulletCommands| system(bullets));
    run_cleanup(app.world_mut());
    result.unwrap()
}

fn fill(app: &mut App, count: usize) -> Vec<Id> {
    commit(app, move |mut bullets| {
        (0..count).filter_map(|x| bullets.spawn_tracked(at(x))).collect()
    })
}

fn xs(app: &App) -> Vec<usize> {
    app.world().resource::<Table>().iter().map(|bullet| bullet.x as usize).collect()
}

fn sorted_xs(app: &App) -> Vec<usize> {
    let mut xs = xs(app);
    xs.sort_unstable();
    xs
}

fn totals(app: &App) -> Totals {
    app.world().resource::<Table>().totals()
}
