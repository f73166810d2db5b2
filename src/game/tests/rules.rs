//! Bombs, lives, power, pickups and continues.

use bevy::prelude::*;

use super::harness::{TestGame, setup};
use crate::{
    bullets::{Bullet, Key, Shot},
    game::{
        player::{death::*, pickup::*, stock::*},
        scoring::points::*,
        *,
    },
};

fn drop_pickups(game: &mut TestGame, kind: PickupKind, count: u32, at: Vec2) {
    game.edit(|pickups| scatter(pickups, kind, count, at, Key::new(1)));
}

fn volley(power: u32, buttons: u8) -> Vec<Shot> {
    let mut game = TestGame::empty();
    game.stock().power = power;
    game.hold(Vec2::ZERO, buttons);
    game.tick(ShipKind::named("scatter").gun.reload_ticks).rows()
}

#[test]
fn each_power_level_adds_a_stream_and_focus_tightens_them() {
    assert!(volley(0, 0).is_empty());
    assert_eq!([0, 99, 100, 200, 300].map(|p| volley(p, TickInput::FIRE).len()), [2, 2, 3, 4, 5]);
    let spread = |buttons| volley(300, buttons).iter().map(|shot| shot.vx.abs()).sum::<f32>();
    assert!(spread(TickInput::FIRE | TickInput::FOCUS) < spread(TickInput::FIRE) / 4.0);
}

#[test]
fn a_flush_turns_every_bullet_into_score_in_one_tick_and_shields_the_ship() {
    let mut game = TestGame::empty();
    for index in 0..100 {
        game.place(Vec2::new(index as f32 * 4.7 - 235.0, 485.0), Vec2::ZERO);
    }
    game.press(TickInput::BOMB);
    assert!(game.tick(1).rows::<Bullet>().is_empty());
    assert_eq!(game.score().points, 100 * POINTS_PER_BULLET);
    assert_eq!(game.stock().bombs, START_BOMBS - 1);
    game.place(Vec2::ZERO, Vec2::ZERO);
    assert!(game.tick(Ship::FLUSH_SHIELD - 2).ship().is_flying());
    assert!(!game.tick(1).ship().is_flying());
}

#[test]
fn no_flush_is_spent_during_anothers_shield_or_on_an_empty_field_while_a_boss_speaks() {
    let spent = |rules, gap| {
        let mut game = TestGame::new(RunSetup { rules: Rules(rules), ..default() });
        game.press(TickInput::BOMB).tick(gap).press(TickInput::BOMB).tick(1);
        game.stats().total.bombs_used
    };
    assert_eq!([spent(3, 20), spent(3, Ship::FLUSH_SHIELD), spent(2, 20)], [1, 2, 2]);

    let speaker = super::harness::OwnStage { boss: "lines: [\"Hello.\"],", ..default() };
    let mut game = speaker.played_by(Rules::CURRENT);
    assert_eq!(game.tick(200).press(TickInput::BOMB).tick(1).stats().total.bombs_used, 0);
    game.place(Vec2::Y * 100.0, Vec2::ZERO);
    assert_eq!(game.tick(1).press(TickInput::BOMB).tick(1).stats().total.bombs_used, 1);
}

#[test]
fn there_is_no_flush_without_a_bomb() {
    let mut game = TestGame::empty();
    game.stock().bombs = 0;
    game.place(Vec2::Y * 100.0, Vec2::ZERO);
    game.press(TickInput::BOMB);
    assert_eq!(game.tick(1).rows::<Bullet>().len(), 1);
}

#[test]
fn a_bomb_saves_the_ship_for_twelve_ticks_after_a_hit() {
    for (delay, deaths) in [(1, 0), (12, 0), (13, 1)] {
        let mut game = TestGame::empty();
        game.get_hit().tick(delay - 1).press(TickInput::BOMB);
        let tally = game.tick(100).stats().total;
        assert_eq!((tally.deaths, tally.bombs_used), (deaths, 1 - deaths), "after {delay}");
    }
}

#[test]
fn a_new_ship_starts_shielded_on_a_clear_field_with_bombs_and_less_power() {
    let mut game = TestGame::empty();
    (game.stock().bombs, game.stock().power) = (0, 200);
    game.ship().position = Vec2::splat(100.0);
    game.place(Vec2::Y * 100.0, Vec2::ZERO);
    assert_eq!(game.die().ship().position, Ship::START);
    assert!(game.rows::<Bullet>().is_empty());
    let Stock { lives, bombs, power, .. } = *game.stock();
    assert_eq!((lives, bombs, power), (2, START_BOMBS, 200 - POWER_LOST_AT_DEATH));
    game.place(Vec2::ZERO, Vec2::ZERO);
    assert!(game.tick(Ship::RESPAWN_SHIELD - 1).ship().is_flying());
    assert!(!game.tick(1).ship().is_flying());
}

#[test]
fn score_brings_extra_lives_at_growing_intervals() {
    let mut game = TestGame::empty();
    for (score, extra) in [(999_999, 0), (1_000_000, 1), (2_999_999, 1), (6_000_000, 3)] {
        game.score().points = score;
        assert_eq!(game.tick(1).stock().lives, START_LIVES + extra);
    }
}

#[test]
fn each_kind_of_pickup_pays() {
    let mut game = TestGame::empty();
    (game.score().item_value, game.stock().power) = (4000, Stock::MAX_POWER - POWER_PER_PICKUP - 1);
    for (kind, count) in [(PickupKind::Point, 2), (PickupKind::Power, 3), (PickupKind::Bomb, 1)] {
        drop_pickups(&mut game, kind, count, Ship::START + Vec2::Y * 40.0);
    }
    let (points, stock) = (game.tick(20).score().points, *game.stock());
    assert_eq!((points, stock.power, stock.bombs), (2 * 4000 + 1000, Stock::MAX_POWER, 4));
}

#[test]
fn pickups_fall_past_a_low_ship_and_fly_to_a_high_one() {
    for (height, collected) in [(COLLECT_LINE - 1.0, 0), (COLLECT_LINE + 1.0, 5)] {
        let mut game = TestGame::empty();
        game.ship().position = Vec2::new(200.0, height);
        drop_pickups(&mut game, PickupKind::Point, 5, Vec2::new(-150.0, -100.0));
        assert_eq!(game.tick(400).score().points, collected * START_ITEM_VALUE);
        assert!(game.rows::<Pickup>().is_empty());
    }
}

#[test]
fn three_continues_restore_the_stock_and_cost_the_score() {
    let mut game = TestGame::empty();
    for left in (0..CONTINUES).rev() {
        game.score().points = 123_456;
        assert_eq!(game.die().die().die().run().phase, Phase::OfferingContinue);
        let ticks = game.run().ticks;
        assert_eq!(game.tick(100).run().ticks, ticks);
        game.press(TickInput::CONTINUE).tick(1);
        let stock = *game.stock();
        assert!(
            game.score().points < 2_000 && (stock.lives, stock.continues) == (START_LIVES, left)
        );
        assert!(game.tick(1).ship().is_flying());
    }
    game.die().die().die().press(TickInput::CONTINUE).tick(1);
    assert_eq!(game.run().phase, Phase::GameOver);
}

#[test]
fn giving_up_or_failing_at_practice_is_a_game_over() {
    let mut game = TestGame::empty();
    game.press(TickInput::GIVE_UP).tick(1);
    assert_eq!(game.run().phase, Phase::Playing);
    game.die().die().die().press(TickInput::GIVE_UP).tick(1);
    assert_eq!(game.run().phase, Phase::GameOver);
    assert_eq!(
        TestGame::new(setup(Course::Stage(2))).die().die().die().run().phase,
        Phase::GameOver
    );
}
