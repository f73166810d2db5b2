//! A user's stage plays as it is written. Where the second rules played it otherwise they still
//! do, because their replays must verify.

use bevy::prelude::*;

use super::harness::OwnStage;
use crate::{
    bullets::{Bullet, Hitbox},
    game::*,
};

const SECOND: Rules = Rules(2);

#[test]
fn a_wide_beam_hits_a_ship_anywhere_along_it() {
    let misses = |size: f32, rules| {
        let look = format!("<!-- cachestorm laser='straight' size='{size}' warning='1' -->");
        let steps = &format!("<fire><bullet>{look}</bullet></fire><wait>999</wait>");
        let mut game = OwnStage { steps, ..default() }.played_by(rules).shielded().until_attacked();
        let pieces = game.tick(5).rows::<Bullet>();
        let radius = game.ship().hit_radius;
        // On the centre line, and at the edge of the half that hits.
        let places = (-270..150).flat_map(|y| [0.0, size / 2.0].map(|x| Vec2::new(x, y as f32)));
        let ships = places.map(|at| Hitbox::still(at, radius));
        ships.filter(|ship| !pieces.iter().any(|piece| piece.touches(ship))).count()
    };
    for size in [1.0, 6.25, 6.5, 12.0, 25.0, 25.25, 40.0, 56.25, 63.75] {
        assert_eq!(misses(size, Rules::CURRENT), 0, "{size}");
    }
    assert!(misses(60.0, SECOND) > 200);
}

#[test]
fn a_limb_that_reaches_far_off_the_field_stops_no_shot_on_it() {
    let boss = "body: (cells: 20000, core: 20, color: Red, trim: Red, armour: [],
        limbs: [(at: (0, 40), chain: 24, solid: [Line(0, 0, 14, 0, 40, 14)])]),";
    let health_left = |rules| {
        let mut game = OwnStage { boss, ..default() }.played_by(rules).until_attacked();
        game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
        game.tick(100).hulls()[0].health_share
    };
    assert!(health_left(Rules::CURRENT) < 0.9);
    assert_eq!(health_left(SECOND), 1.0);
}
