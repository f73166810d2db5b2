//! Rewinding, seeking and taking over.

use std::sync::Arc;

use bevy::prelude::*;

use super::harness::{TestGame, course_of, setup, small_content};
use crate::game::{headless::verify, replay::checkpoint::MOST_BYTES, *};

fn piloted(course: Course) -> TestGame {
    let setup = RunSetup { autopilot: true, ship: ShipKind::named("stream"), ..setup(course) };
    let mut game = TestGame::on(small_content(), setup, default());
    Checkpoints::keep(game.world());
    game
}

fn verifies(game: &mut TestGame) -> bool {
    let replay = Replay::so_far(game.world()).unwrap();
    verify(replay.clone().into(), default()).result == Ok(replay.summary)
}

#[test]
fn a_rewound_run_goes_back_ten_seconds_plays_the_same_again_and_is_marked() {
    for course in [
        Course::Stage(1),
        course_of("Invalidate"),
        course_of("Linked List"),
        course_of("Petri Dish"),
    ] {
        let mut game = piloted(course);
        let expected = Summary::of(game.tick(1_100).world());
        (0..20).for_each(|_| rewind(game.world()));
        let ticks = game.run().ticks;
        assert!((200..=500).contains(&ticks) && game.run().setup.marks.edited, "{ticks}");
        assert_eq!(Summary::of(game.tick(1_100 - ticks).world()), expected, "{course:?}");
        assert!(verifies(&mut game), "{course:?}");
    }
}

#[test]
fn a_lost_run_can_be_rewound_and_played_on() {
    let mut game = TestGame::new(setup(course_of("Next Line")));
    Checkpoints::keep(game.world());
    rewind(game.tick_until(|game| game.run().is_over()).tick(300).world());
    game.hold(Vec2::X, TickInput::FIRE);
    assert!(game.tick(20).run().is_live() && verifies(&mut game));
}

#[test]
fn seeking_either_way_stays_in_step_and_the_ship_can_be_taken_over_anywhere() {
    let replay =
        Arc::new(Replay::so_far(piloted(course_of("fork()")).tick(1_300).world()).unwrap());
    let mut game = TestGame::empty();
    start_playback(game.world(), replay.clone());
    Checkpoints::keep(game.world());
    let mut go_to = |tick: usize| {
        seek(game.world(), tick);
        let rest = tick - game.world().resource::<Playback>().played;
        (rest, game.tick(rest as u32).world().resource::<Playback>().verdict)
    };
    let end = Some(Ok(replay.summary));
    assert_eq!(
        [1_300, 7, 1_300, 650].map(&mut go_to),
        [(1_300, end), (7, None), (100, end), (50, None)]
    );
    take_over(game.world());
    game.hold(Vec2::NEG_X, 0);
    assert!(Summary::of(game.tick(650).world()) != replay.summary && verifies(&mut game));
}

#[test]
fn the_checkpoints_of_a_million_rows_stay_within_their_bound() {
    let mut game = TestGame::full(setup(Course::Endless));
    game.world().resource_mut::<thrash::Thrash>().age = 20_000;
    game.ship().shield_ticks = u32::MAX;
    Checkpoints::keep(game.tick(1).world());
    let bytes = game.tick(850).world().resource::<Checkpoints>().bytes();
    assert!((400 << 20..=MOST_BYTES).contains(&bytes), "{bytes}");
    (0..9).for_each(|_| rewind(game.world()));
    assert!(game.run().ticks <= 251);
}
