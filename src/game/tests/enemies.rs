//! Shooting enemies and bosses.

use super::harness::TestGame;
use crate::{
    bullets::{Bullet, Key, Shot},
    game::{enemies::boss::Twin, scoring::points::FLAWLESS_BONUS as BONUS, *},
    pattern::Scripts,
};
use bevy::prelude::*;

/// Beats or outlasts the attack under way, and returns the bonus that it paid.
fn finish(game: &mut TestGame, damage: u32) -> Option<u64> {
    let world = game.world();
    world.query::<&mut Opponent>().iter_mut(world).for_each(|mut opponent| opponent.wound(damage));
    game.ship().shield_ticks = u32::MAX;
    let mut paid = None;
    game.tick_until(|game| {
        for event in game.take_events() {
            if let GameEvent::Bonus { points } = event {
                paid = Some(points);
            }
        }
        game.run().phase == Phase::PracticeOver
    });
    paid
}

#[test]
fn a_shot_strikes_one_of_two_overlapping_opponents_whichever_came_first() {
    let damage = |keys: [u32; 2]| {
        let mut game = TestGame::empty();
        for key in keys {
            game.world().spawn(Opponent::new(Vec2::ZERO, 4.0, Key::new(key)));
        }
        game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
        game.tick(1).hold(Vec2::ZERO, 0);
        assert!(game.tick(20).rows::<Shot>().is_empty());
        let mut damage: Vec<_> =
            game.opponents().iter().map(|opponent| (opponent.key, opponent.damage)).collect();
        damage.sort();
        damage
    };
    assert_eq!(damage([1, 2]).iter().map(|&(_, damage)| damage).sum::<u32>(), 2);
    assert_eq!(damage([1, 2]), damage([2, 1]));
}

#[test]
fn a_destroyed_enemy_scores_and_drops_pickups() {
    let mut game = TestGame::new(default());
    game.hold(Vec2::ZERO, TickInput::FIRE);
    let exploded = |event: &GameEvent| matches!(event, GameEvent::Explosion { .. });
    game.tick_until(|game| game.take_events().iter().any(exploded));
    assert!(game.score().points >= 200);
    assert_eq!(game.rows::<Pickup>().len(), 1);
}

#[test]
fn only_an_attack_beaten_with_no_hit_and_no_bomb_pays_the_bonus() {
    let start = || TestGame::watching("Next Line");
    let quick = finish(&mut start(), 9999).unwrap();
    let slow = finish(start().tick(1200), 9999).unwrap();
    assert!(BONUS < slow && slow < quick && quick <= 2 * BONUS);
    assert_eq!(finish(&mut start(), 0), None);
    assert_eq!(finish(start().get_hit(), 9999), None);
    let mut bombed = start();
    bombed.press(TickInput::BOMB);
    assert_eq!(finish(bombed.tick(1), 9999), None);
}

#[test]
fn the_end_of_an_attack_leaves_no_bullet_and_no_script() {
    // This one fires in nearly every tick, so there are newborns for the first removal to miss.
    for wait in 200..204 {
        let mut game = TestGame::watching("Generations");
        finish(game.tick(wait), 9999);
        assert!(game.rows::<Bullet>().is_empty());
        assert_eq!(game.world().resource::<Scripts>().count(), 0);
    }
}

#[test]
fn twins_mirror_each_other_and_share_their_health() {
    let mut game = TestGame::watching("Ping-Pong");
    let world = game.world();
    world.query_filtered::<&mut Opponent, With<Twin>>().single_mut(world).unwrap().wound(300);
    let [left, right] = &game.tick(1).opponents()[..] else { panic!("expected two bodies") };
    assert_eq!((left.position.x, left.health_share), (-right.position.x, right.health_share));
    assert!(left.health_share < 0.9);
    // The second is still waiting for the line to reach it.
    let world = game.world();
    assert_eq!(world.query::<(&Opponent, &crate::Emitter)>().iter(world).count(), 1);
}

#[test]
fn a_boss_waits_for_a_continue_and_then_fires_again() {
    let mut game = TestGame::watching("Next Line");
    (game.stock().lives, game.stock().continues) = (1, 1);
    assert_eq!(game.die().tick(5000).on_screen(), 0);
    game.press(TickInput::CONTINUE);
    assert!(game.tick(100).on_screen() > 20);
}

#[test]
fn a_boss_speaks_before_it_attacks_and_each_line_can_be_skipped() {
    let wait = |button| {
        let mut game = TestGame::new(RunSetup { course: Course::Stage(0), ..default() });
        game.ship().shield_ticks = u32::MAX;
        game.tick_until(|game| game.press(button).stats().total.attacks_faced == 1).run().ticks
    };
    assert_eq!(wait(0) - wait(TickInput::SKIP), 2 * 209);
    for stage in Content::default().stages {
        assert!(
            stage.fights().all(|it| (2..=3).contains(&it.lines.len()) && it.experiment.is_some())
        );
    }
}

#[test]
fn a_kill_plays_out_and_its_drops_are_collected_before_the_results_which_add_up() {
    let setup = RunSetup { course: Course::Attack { stage: 0, attack: 0 }, ..default() };
    let mut game = TestGame::on(super::harness::small_content(), setup, default());
    game.tick_until(|game| game.stats().total.attacks_faced == 1);
    let bombs = game.stock().bombs;
    assert!(finish(&mut game, 9_999).is_some() && game.count::<Pickup>() == 0);
    assert_eq!((game.stock().bombs, game.stats().experiment), (bombs + 1, Some(Effect::Branches)));
    assert_eq!(game.stats().points.iter().sum::<u64>(), game.score().points);
}
