//! What differs between the first three ships.

use bevy::prelude::*;

use super::harness::TestGame;
use crate::{
    bullets::{Bullet, Key},
    game::{run::director::Director, *},
};

fn alone(ship: ShipKind) -> TestGame {
    let mut game = TestGame::full(RunSetup { ship, ..default() });
    game.world().remove_resource::<Director>();
    game
}

#[test]
fn only_the_beam_pierces_and_only_homing_shots_find_what_is_aside() {
    let struck = [0, 1, 2].map(|nth| {
        let ship = ShipKind::ALL[nth];
        let mut game = alone(ship);
        let places = [Vec2::new(0.0, -60.0), Vec2::new(0.0, 100.0)];
        let opponents = places
            .map(|at| game.world().spawn(Opponent::new(at, 30.0, Key::new(at.y as u32))).id());
        game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
        let is_pierced = game.tick(40).world().get::<Opponent>(opponents[1]).unwrap().damage > 0;
        opponents.into_iter().for_each(|opponent| _ = game.world().despawn(opponent));
        game.world().spawn(Opponent::new(Vec2::new(200.0, 100.0), 20.0, Key::new(3)));
        (is_pierced, game.tick(70).opponents()[0].damage > 0)
    });
    assert_eq!(struck, [(false, false), (true, false), (false, true)]);
}

#[test]
fn each_has_its_own_speed_marking_and_flush() {
    let outcomes = [0, 1, 2].map(|nth| {
        let ship = ShipKind::ALL[nth];
        let mut game = alone(ship);
        game.hold(Vec2::X, 0);
        let speed = game.tick(1).ship().position.x;
        game.hold(Vec2::ZERO, 0);
        game.tick(70);
        let offsets = [
            Vec2::new(0.0, -15.0),
            Vec2::new(0.0, 100.0),
            Vec2::new(200.0, 0.0),
            Vec2::new(200.0, 450.0),
        ];
        offsets.into_iter().for_each(|offset| game.place(offset, Vec2::ZERO));
        let marked: Vec<_> =
            game.tick(1).rows::<Bullet>().iter().map(|it| it.style.is_highlighted()).collect();
        let before = game.gauge().size;
        let left = game.press(TickInput::BOMB).tick(1).count::<Bullet>();
        (speed, [marked[0], marked[1]], left, game.gauge().size > before + 10_000)
    });
    let expected = [
        (5.0, [true, false], 0, false),
        (6.0, [true, true], 2, false),
        (4.4, [false, false], 1, true),
    ];
    assert_eq!(outcomes, expected);
}
