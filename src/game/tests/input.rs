//! From frames to ticks to the ship.

use std::time::Duration;

use bevy::prelude::*;

use super::harness::{TestGame, course_of, setup};
use crate::{
    bullets::{AfterTick, Tick, TickClock},
    game::{input::*, player::ship::EDGE, *},
    hash::StateHash,
};

fn frame(game: &mut TestGame, length: Duration) {
    game.world().get_resource_or_init::<Time<Virtual>>().advance_by(length);
    game.0.update();
}

fn move_in_one_tick(stick: Vec2, buttons: u8) -> f32 {
    let mut game = TestGame::empty();
    game.hold(stick, buttons);
    game.tick(1).ship().position.distance(Ship::START)
}

#[test]
fn diagonals_are_no_faster_and_focus_is_slower() {
    for stick in [Vec2::X, Vec2::NEG_Y, Vec2::ONE, Vec2::new(-1.0, 1.0)] {
        assert!((move_in_one_tick(stick, 0) - 5.0).abs() < 1e-3);
        assert!((move_in_one_tick(stick, TickInput::FOCUS) - 2.2).abs() < 1e-3);
    }
}

#[test]
fn the_ship_stops_at_the_edge_and_when_the_stick_is_released() {
    let mut game = TestGame::empty();
    game.hold(Vec2::NEG_ONE, 0);
    assert_eq!(game.tick(200).ship().position, FIELD.min + EDGE);
    game.hold(Vec2::ONE, 0);
    let released_at = game.tick(10).ship().position;
    game.hold(Vec2::ZERO, 0);
    assert_eq!(game.tick(10).ship().position, released_at);
}

#[test]
fn a_tap_is_one_bomb_in_a_frame_with_no_tick_or_with_two() {
    for milliseconds in [1, 34] {
        let mut game = TestGame::empty();
        game.press(TickInput::BOMB);
        frame(&mut game, Duration::from_millis(milliseconds));
        assert_eq!(u64::from(game.run().ticks), milliseconds / 17);
        (0..5).for_each(|_| frame(&mut game, Duration::from_millis(17)));
        assert_eq!(game.stats().total.bombs_used, 1);
    }
}

#[test]
fn the_same_inputs_give_the_same_hashes_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Hashes(Vec<StateHash>);

    let hashes_at = |rate: u32| {
        let weave = |clock: Res<TickClock>, mut latch: ResMut<InputLatch>| {
            let stick = Vec2::X * if clock.now() % 50 < 25 { 1.0 } else { -1.0 };
            latch.hold(TickInput::new(stick, TickInput::FIRE));
        };
        let record = |world: &mut World| {
            let hash = Summary::of(world).state_hash;
            world.resource_mut::<Hashes>().0.push(hash);
        };
        let mut game = TestGame::new(setup(course_of("Next Line")));
        let app = game.0.init_resource::<Hashes>();
        app.add_systems(Tick, weave.before(InputSet)).add_systems(AfterTick, record);
        while game.world().resource::<Hashes>().0.len() < 400 {
            frame(&mut game, Duration::from_secs(1) / rate);
        }
        game.world().resource::<Hashes>().0[..400].to_vec()
    };
    let expected = hashes_at(60);
    assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(hashes_at(30), expected);
    assert_eq!(hashes_at(144), expected);
}
