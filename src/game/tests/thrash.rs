//! The endless mode.

use bevy::prelude::*;

use super::cockpit::{Cockpit, cells, setup, summary_of};
use crate::{
    bullets::{Bullet, Strategy, Table},
    game::{thrash::Thrash, *},
};

fn piloted() -> RunSetup {
    RunSetup { autopilot: true, ..setup(Course::Endless) }
}

fn population(cockpit: &mut Cockpit) -> usize {
    cockpit.world().resource::<Table>().len()
}

fn skip_ahead(cockpit: &mut Cockpit, ticks: u32) -> &mut Cockpit {
    cockpit.world().resource_mut::<Thrash>().age += ticks;
    cockpit
}

#[test]
fn it_opens_at_100k_and_the_view_follows_the_ship() {
    let mut cockpit = Cockpit::new(setup(Course::Endless));
    assert!((99_000..101_000).contains(&population(cockpit.tick(1))));
    cockpit.hold(Vec2::X, 0);
    let ship = cockpit.tick(100).ship().position;
    assert!(ship.x > FIELD.max.x);
    assert_eq!(cockpit.world().resource::<Arena>().view.center(), ship);
    assert!(cockpit.rows::<Bullet>().iter().all(|bullet| bullet.velocity() != Vec2::ZERO));
    let mapped: f32 = cockpit.world().resource::<Density>().cells.iter().sum();
    assert!((mapped / population(&mut cockpit) as f32 - 1.0).abs() < 0.05);
}

#[test]
fn it_grows_past_a_million_and_stays_dodgeable() {
    let mut cockpit = Cockpit::new(piloted());
    let opening = cockpit.world().resource::<Arena>().bounds;
    skip_ahead(&mut cockpit, 20_000).tick(890);
    assert!(population(&mut cockpit) > 1_000_000);
    assert!(cockpit.world().resource::<Arena>().bounds.width() > 3.0 * opening.width());
    assert!((50..700).contains(&cockpit.on_screen()));
    let tally = cockpit.run().tally;
    assert!(tally.deaths + tally.bombs_used == 0 && tally.graze > 0, "{tally:?}");

    let far_off =
        |event: &GameEvent| matches!(event, GameEvent::Shockwave { count: 100_000.., .. });
    assert!(cockpit.tick(10).take_events().iter().any(far_off));
}

#[test]
fn a_shockwave_flushes_100k_in_a_tick_and_the_storm_heals() {
    let mut cockpit = Cockpit::new(setup(Course::Endless));
    let before = population(skip_ahead(&mut cockpit, 1000).tick(2));
    cockpit.press(TickInput::BOMB);
    assert!(before - population(cockpit.tick(1)) > 100_000);
    assert!(population(cockpit.tick(500)) > before);
}

#[test]
fn a_ship_that_sits_in_the_storm_is_lost() {
    let summary = summary_of(setup(Course::Endless), default(), 6000);
    assert!(summary.deaths == 3 && summary.ticks < 6000, "{summary:?}");
}

#[test]
fn every_mode_and_thread_count_gives_one_hash() {
    let summary = |strategy| {
        let mut cockpit = Cockpit::with_strategy(piloted(), strategy);
        // Large enough for a pass to be shared between two threads.
        skip_ahead(&mut cockpit, 1500).tick(6).press(TickInput::BOMB);
        Summary::of(cockpit.tick(6).world())
    };
    let expected = summary(default());
    for strategy in cells() {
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
    let mut cockpit = Cockpit::new(piloted());
    cockpit.ship().shield_ticks = u32::MAX;
    let minute = |minute| {
        let (bullets, mib) = (population(cockpit.tick(3_599)), resident_mib());
        println!("minute {minute}: {bullets} bullets, {mib:.1} MiB");
        mib
    };
    let readings: Vec<_> = (1..=31).map(minute).collect();
    // The storm is full grown after four minutes. The replay's tape then adds 0.5 MiB.
    assert!(readings[30] - readings[4] < 3.0 && cockpit.run().is_live(), "{readings:?}");
}
