//! Bombs, lives, power, pickups and continues.

use bevy::prelude::*;

use super::cockpit::{Cockpit, setup};
use crate::{
    bullets::{Bullet, Key, Shot},
    game::{flush::*, pickup::*, run::*, ship::*, *},
};

fn drop_pickups(cockpit: &mut Cockpit, kind: PickupKind, count: u32, at: Vec2) {
    cockpit.edit(|pickups| scatter(pickups, kind, count, at, Key::new(1)));
}

fn volley(power: u32, buttons: u8) -> Vec<Shot> {
    let mut cockpit = Cockpit::empty();
    cockpit.run().power = power;
    cockpit.hold(Vec2::ZERO, buttons);
    cockpit.tick(weapon::RELOAD_TICKS).rows()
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
    let mut cockpit = Cockpit::empty();
    for index in 0..100 {
        cockpit.place(Vec2::new(index as f32 * 4.7 - 235.0, 485.0), Vec2::ZERO);
    }
    cockpit.press(TickInput::BOMB);
    assert!(cockpit.tick(1).rows::<Bullet>().is_empty());
    assert_eq!(cockpit.run().score, 100 * POINTS_PER_BULLET);
    assert_eq!(cockpit.run().bombs, START_BOMBS - 1);
    cockpit.place(Vec2::ZERO, Vec2::ZERO);
    assert!(cockpit.tick(FLUSH_SHIELD - 2).ship().is_flying());
    assert!(!cockpit.tick(1).ship().is_flying());
}

#[test]
fn there_is_no_flush_without_a_bomb() {
    let mut cockpit = Cockpit::empty();
    cockpit.run().bombs = 0;
    cockpit.place(Vec2::Y * 100.0, Vec2::ZERO);
    cockpit.press(TickInput::BOMB);
    assert_eq!(cockpit.tick(1).rows::<Bullet>().len(), 1);
}

#[test]
fn a_bomb_saves_the_ship_for_twelve_ticks_after_a_hit() {
    for (delay, deaths) in [(1, 0), (12, 0), (13, 1)] {
        let mut cockpit = Cockpit::empty();
        cockpit.get_hit().tick(delay - 1).press(TickInput::BOMB);
        let tally = cockpit.tick(100).run().tally;
        assert_eq!((tally.deaths, tally.bombs_used), (deaths, 1 - deaths), "after {delay}");
    }
}

#[test]
fn a_new_ship_starts_shielded_on_a_clear_field_with_bombs_and_less_power() {
    let mut cockpit = Cockpit::empty();
    (cockpit.run().bombs, cockpit.run().power) = (0, 200);
    cockpit.ship().position = Vec2::splat(100.0);
    cockpit.place(Vec2::Y * 100.0, Vec2::ZERO);
    assert_eq!(cockpit.die().ship().position, Ship::START);
    assert!(cockpit.rows::<Bullet>().is_empty());
    let run = cockpit.run();
    assert_eq!((run.lives, run.bombs, run.power), (2, START_BOMBS, 200 - POWER_LOST_AT_DEATH));
    cockpit.place(Vec2::ZERO, Vec2::ZERO);
    assert!(cockpit.tick(Ship::RESPAWN_SHIELD - 1).ship().is_flying());
    assert!(!cockpit.tick(1).ship().is_flying());
}

#[test]
fn score_brings_extra_lives_at_growing_intervals() {
    let mut cockpit = Cockpit::empty();
    for (score, extra) in [(999_999, 0), (1_000_000, 1), (2_999_999, 1), (6_000_000, 3)] {
        cockpit.run().score = score;
        assert_eq!(cockpit.tick(1).run().lives, START_LIVES + extra);
    }
}

#[test]
fn each_kind_of_pickup_pays() {
    let mut cockpit = Cockpit::empty();
    (cockpit.run().item_value, cockpit.run().power) = (4000, Run::MAX_POWER - POWER_PER_PICKUP - 1);
    for (kind, count) in [(PickupKind::Point, 2), (PickupKind::Power, 3), (PickupKind::Bomb, 1)] {
        drop_pickups(&mut cockpit, kind, count, Ship::START + Vec2::Y * 40.0);
    }
    let run = cockpit.tick(20).run();
    assert_eq!((run.score, run.power, run.bombs), (2 * 4000 + 1000, Run::MAX_POWER, 4));
}

#[test]
fn pickups_fall_past_a_low_ship_and_fly_to_a_high_one() {
    for (height, collected) in [(COLLECT_LINE - 1.0, 0), (COLLECT_LINE + 1.0, 5)] {
        let mut cockpit = Cockpit::empty();
        cockpit.ship().position = Vec2::new(200.0, height);
        drop_pickups(&mut cockpit, PickupKind::Point, 5, Vec2::new(-150.0, -100.0));
        assert_eq!(cockpit.tick(400).run().score, collected * START_ITEM_VALUE);
        assert!(cockpit.rows::<Pickup>().is_empty());
    }
}

#[test]
fn three_continues_restore_the_stock_and_cost_the_score() {
    let mut cockpit = Cockpit::empty();
    for left in (0..CONTINUES).rev() {
        cockpit.run().score = 123_456;
        assert_eq!(cockpit.die().die().die().run().phase, Phase::OfferingContinue);
        let ticks = cockpit.run().tally.ticks;
        assert_eq!(cockpit.tick(100).run().tally.ticks, ticks);
        cockpit.press(TickInput::CONTINUE).tick(1);
        let run = cockpit.run();
        assert!(run.score < 2_000 && (run.lives, run.continues_left) == (START_LIVES, left));
        assert!(cockpit.tick(1).ship().is_flying());
    }
    cockpit.die().die().die().press(TickInput::CONTINUE).tick(1);
    assert_eq!(cockpit.run().phase, Phase::GameOver);
}

#[test]
fn giving_up_or_failing_at_practice_is_a_game_over() {
    let mut cockpit = Cockpit::empty();
    cockpit.press(TickInput::GIVE_UP).tick(1);
    assert_eq!(cockpit.run().phase, Phase::Playing);
    cockpit.die().die().die().press(TickInput::GIVE_UP).tick(1);
    assert_eq!(cockpit.run().phase, Phase::GameOver);
    assert_eq!(
        Cockpit::new(setup(Course::Stage(2))).die().die().die().run().phase,
        Phase::GameOver
    );
}
