//! The endless mode.

use bevy::prelude::*;

use super::harness::{TestGame, all_modes, setup, summary_of};
use crate::{
    bullets::{Bullet, Strategy, Table},
    game::{thrash::Thrash, *},
};

fn piloted() -> RunSetup {
    RunSetup { autopilot: true, ..setup(Course::Endless) }
}

fn population(game: &mut TestGame) -> usize {
    game.world().resource::<Table>().len()
}

fn skip_ahead(game: &mut TestGame, ticks: u32) -> &mut TestGame {
    game.world().resource_mut::<Thrash>().age += ticks;
    game
}

#[test]
fn it_opens_at_100k_and_the_view_follows_the_ship() {
    let mut game = TestGame::new(setup(Course::Endless));
    assert!((99_000..101_000).contains(&population(game.tick(1))));
    game.hold(Vec2::X, 0);
    let ship = game.tick(100).ship().position;
    assert!(ship.x > FIELD.max.x);
    assert_eq!(game.world().resource::<Arena>().view.center(), ship);
    assert!(game.rows::<Bullet>().iter().all(|bullet| bullet.velocity() != Vec2::ZERO));
}

#[test]
fn it_grows_past_a_million_and_stays_dodgeable() {
    let mut game = TestGame::new(piloted());
    let opening = game.world().resource::<Arena>().bounds;
    skip_ahead(&mut game, 20_000).tick(890);
    assert!(population(&mut game) > 1_000_000);
    assert!(game.world().resource::<Arena>().bounds.width() > 3.0 * opening.width());
    assert!((50..700).contains(&game.on_screen()));
    let tally = game.stats().total;
    assert!(tally.deaths + tally.bombs_used == 0 && tally.graze > 0, "{tally:?}");

    let far_off =
        |event: &GameEvent| matches!(event, GameEvent::Shockwave { count: 100_000.., .. });
    assert!(game.tick(10).take_events().iter().any(far_off));
}

#[test]
fn a_shockwave_flushes_100k_in_a_tick_and_the_storm_heals() {
    let mut game = TestGame::new(setup(Course::Endless));
    let before = population(skip_ahead(&mut game, 1000).tick(2));
    game.press(TickInput::BOMB);
    assert!(before - population(game.tick(1)) > 100_000);
    assert!(population(game.tick(500)) > before);
}

#[test]
fn a_ship_that_sits_in_the_storm_is_lost() {
    let summary = summary_of(setup(Course::Endless), default(), 6000);
    assert!(summary.deaths == 3 && summary.ticks < 6000, "{summary:?}");
}

#[test]
fn every_mode_and_thread_count_gives_one_hash() {
    let summary = |strategy| {
        let mut game = TestGame::with_strategy(piloted(), strategy);
        // Large enough for a pass to be shared between two threads.
        skip_ahead(&mut game, 1500).tick(6).press(TickInput::BOMB);
        Summary::of(game.tick(6).world())
    };
    let expected = summary(default());
    for strategy in all_modes() {
        for threads in [1, 2] {
            assert_eq!(summary(Strategy { threads, ..strategy }), expected);
        }
    }
}

#[test]
#[ignore = "takes minutes, and must have the process to itself"]
fn in_half_an_hour_memory_follows_the_bullet_count() {
    let resident_mib = || {
        let (mut system, id) = (sysinfo::System::new(), sysinfo::get_current_pid().unwrap());
        system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[id]), false);
        system.process(id).unwrap().memory() as f64 / f64::from(1 << 20)
    };
    let mut game = TestGame::new(piloted());
    game.ship().shield_ticks = u32::MAX;
    let minute = |minute| {
        let (bullets, mib) = (population(game.tick(3_599)), resident_mib());
        println!("minute {minute}: {bullets} bullets, {mib:.1} MiB");
        mib
    };
    let readings: Vec<_> = (1..=31).map(minute).collect();
    // The storm is full grown after four minutes. The replay's recording then adds 0.5 MiB.
    assert!(readings[30] - readings[4] < 3.0 && game.run().is_live(), "{readings:?}");
}
