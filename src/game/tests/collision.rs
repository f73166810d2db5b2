//! What hits the ship, and what only grazes it.

use bevy::prelude::*;

use super::cockpit::{Cockpit, PLAIN, cells};
use crate::{
    bullets::{Bullet, BulletCommands, Key, Strategy, Tick},
    game::{run::*, *},
};

#[test]
fn a_bullet_at_forty_units_a_tick_cannot_tunnel() {
    for start in [-21.0, -5.0, -39.0] {
        let mut cockpit = Cockpit::empty();
        cockpit.place(Vec2::X * start, Vec2::X * 40.0);
        assert!(!cockpit.tick(1).ship().is_flying());
    }
}

#[test]
fn the_ship_cannot_tunnel_either() {
    let mut cockpit = Cockpit::empty();
    // Out of reach from both ends of the move, and in reach from its middle.
    cockpit.place(Vec2::new(2.5, 4.2), Vec2::ZERO);
    cockpit.hold(Vec2::X, 0);
    assert!(!cockpit.tick(1).ship().is_flying());
}

#[test]
fn a_newborn_has_no_path_behind_it() {
    for strategy in cells() {
        let fire_away = |mut bullets: BulletCommands| {
            let position = Ship::START + Vec2::X * 10.0;
            bullets.spawn(Bullet::new(bullets.now(), position, Vec2::X * 40.0, PLAIN));
        };
        let mut cockpit = Cockpit::empty();
        *cockpit.world().resource_mut::<Strategy>() = strategy;
        cockpit.0.add_systems(Tick, fire_away.after(InputSet).before(GameSet));
        assert!(cockpit.tick(5).ship().is_flying());
    }
}

#[test]
fn hitboxes_are_smaller_than_shapes() {
    let mut cockpit = Cockpit::empty();
    let overlapping = cockpit.ship().hit_radius + PLAIN.radius() - 1.0;
    cockpit.place(Vec2::X * overlapping, Vec2::ZERO);
    assert!(cockpit.tick(1).ship().is_flying());
    cockpit.place(Vec2::X * (overlapping - 1.5), Vec2::ZERO);
    assert!(!cockpit.tick(1).ship().is_flying());
}

#[test]
fn a_bullet_grazes_once_and_raises_the_item_value() {
    let mut cockpit = Cockpit::empty();
    cockpit.place(Vec2::new(12.0, 40.0), Vec2::NEG_Y);
    cockpit.place(Vec2::new(40.0, 40.0), Vec2::NEG_Y);
    let run = cockpit.tick(80).run();
    assert_eq!((run.tally.graze, run.score), (1, POINTS_PER_GRAZE));
    assert_eq!(run.item_value, START_ITEM_VALUE + ITEM_VALUE_PER_GRAZE);
}

#[test]
fn two_bullets_at_once_cost_one_life() {
    let mut cockpit = Cockpit::empty();
    cockpit.place(Vec2::X, Vec2::ZERO);
    assert_eq!(cockpit.die().run().lives, START_LIVES - 1);
}

#[test]
fn an_enemy_hull_is_deadly() {
    let mut cockpit = Cockpit::empty();
    cockpit.world().spawn(Hull::new(Ship::START + Vec2::Y * 30.0, 20.0, Key::new(0)));
    assert!(cockpit.tick(1).ship().is_flying());
    cockpit.hold(Vec2::Y, 0);
    assert!(!cockpit.tick(5).ship().is_flying());
}

#[test]
fn a_spore_is_deadly() {
    let mut cockpit = Cockpit::empty();
    cockpit.edit(|spores| spores.spawn(Spore::new(0, Ship::START, Vec2::ZERO, PLAIN)));
    assert!(!cockpit.tick(1).ship().is_flying());
}
