//! What hits the ship, and what only grazes it.

use bevy::prelude::*;

use super::harness::{PLAIN, TestGame, all_modes};
use crate::{
    bullets::{Bullet, BulletCommands, Key, Strategy, Tick},
    game::{player::stock::*, scoring::points::*, *},
};

#[test]
fn a_bullet_at_forty_units_a_tick_cannot_tunnel() {
    for start in [-21.0, -5.0, -39.0] {
        let mut game = TestGame::empty();
        game.place(Vec2::X * start, Vec2::X * 40.0);
        assert!(!game.tick(1).ship().is_flying());
    }
}

#[test]
fn the_ship_cannot_tunnel_either() {
    let mut game = TestGame::empty();
    // Out of reach from both ends of the move, and in reach from its middle.
    game.place(Vec2::new(2.5, 4.2), Vec2::ZERO);
    game.hold(Vec2::X, 0);
    assert!(!game.tick(1).ship().is_flying());
}

#[test]
fn a_newborn_has_no_path_behind_it() {
    for strategy in all_modes() {
        let fire_away = |mut bullets: BulletCommands| {
            let position = Ship::START + Vec2::X * 10.0;
            bullets.spawn(Bullet::new(bullets.now(), position, Vec2::X * 40.0, PLAIN));
        };
        let mut game = TestGame::empty();
        *game.world().resource_mut::<Strategy>() = strategy;
        game.0.add_systems(Tick, fire_away.after(InputSet).before(GameSet));
        assert!(game.tick(5).ship().is_flying());
    }
}

#[test]
fn hitboxes_are_smaller_than_shapes() {
    let mut game = TestGame::empty();
    let overlapping = game.ship().hit_radius + PLAIN.radius() - 1.0;
    game.place(Vec2::X * overlapping, Vec2::ZERO);
    assert!(game.tick(1).ship().is_flying());
    game.place(Vec2::X * (overlapping - 1.5), Vec2::ZERO);
    assert!(!game.tick(1).ship().is_flying());
}

#[test]
fn a_bullet_grazes_once_and_raises_the_item_value() {
    let mut game = TestGame::empty();
    game.place(Vec2::new(12.0, 40.0), Vec2::NEG_Y);
    game.place(Vec2::new(40.0, 40.0), Vec2::NEG_Y);
    game.tick(80);
    assert_eq!((game.stats().total.graze, game.score().points), (1, POINTS_PER_GRAZE));
    assert_eq!(game.score().item_value, START_ITEM_VALUE + ITEM_VALUE_PER_GRAZE);
}

#[test]
fn two_bullets_at_once_cost_one_life() {
    let mut game = TestGame::empty();
    game.place(Vec2::X, Vec2::ZERO);
    assert_eq!(game.die().stock().lives, START_LIVES - 1);
}

#[test]
fn an_enemy_opponent_is_deadly() {
    let mut game = TestGame::empty();
    game.world().spawn(Opponent::new(Ship::START + Vec2::Y * 30.0, 20.0, Key::new(0)));
    assert!(game.tick(1).ship().is_flying());
    game.hold(Vec2::Y, 0);
    assert!(!game.tick(5).ship().is_flying());
}

#[test]
fn a_spore_is_deadly() {
    let mut game = TestGame::empty();
    game.edit(|spores| spores.spawn(Spore::new(0, Ship::START, Vec2::ZERO, PLAIN)));
    assert!(!game.tick(1).ship().is_flying());
}
