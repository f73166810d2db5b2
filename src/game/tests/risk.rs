//! Risk, chains, parries and drag: what makes the campaign's score a matter of skill.

use bevy::prelude::*;

use super::harness::{TestGame, course_of, setup};
use crate::{
    bullets::{Bullet, TICKS_PER_SECOND},
    game::{autopilot::Autopilot, run::director::Director, *},
};

/// A first stage that has filled with garbage, and in which no enemy comes.
fn dusty(rules: Rules) -> TestGame {
    let mut game = TestGame::full(RunSetup { rules, ..default() });
    game.world().remove_resource::<Director>();
    game.tick(70);
    game
}

/// Commits `size` specks that were marked at a risk of 1, and returns the points.
fn commit(game: &mut TestGame, size: u32) -> u64 {
    let (before, mut gauge) = (game.score().points, game.gauge());
    (gauge.size, gauge.worth, gauge.cooldown) = (size, size, 0);
    game.press(TickInput::COMMIT).tick(1).score().points - before
}

fn level(game: &mut TestGame) -> u32 {
    game.tick(1).world().resource::<Risk>().level
}

#[test]
fn garbage_is_worth_more_near_bullets_and_near_a_boss_and_nothing_late_in_an_attack() {
    let mut game = dusty(Rules::CURRENT);
    assert_eq!((level(&mut game), game.gauge().worth), (1, game.gauge().size));
    (0..3).for_each(|nth| game.place(Vec2::new(30.0, nth as f32), Vec2::ZERO));
    let before = game.gauge().clone();
    assert_eq!(level(&mut game), 4);
    assert_eq!(game.gauge().worth - before.worth, 4 * (game.gauge().size - before.size));

    let mut game = TestGame::full(setup(course_of("Constant Stride"))).until_attacked();
    let far = level(&mut game);
    game.ship().position = Vec2::new(0.0, 70.0);
    assert_eq!((far, level(&mut game)), (1, 5));
    assert_eq!(level(game.shielded().tick(20 * TICKS_PER_SECOND)), 0);
}

#[test]
fn timely_commits_build_a_chain_that_waiting_a_flush_or_a_death_breaks() {
    let breakers: [fn(&mut TestGame) -> &mut TestGame; 3] =
        [|it| it.tick(Chain::TICKS), |it| it.press(TickInput::BOMB).tick(1), TestGame::die];
    for break_it in breakers {
        let mut game = dusty(Rules::CURRENT);
        let points = [60_000, 30_000, 6_000, 60_000].map(|size| commit(&mut game, size));
        assert_eq!(points, [60_000, 16_500, 720, 72_000]);
        assert_eq!(commit(break_it(&mut game), 60_000), 60_000);
    }
}

#[test]
fn a_parry_pays_twice_the_rate_of_a_full_buffer_and_adds_a_link() {
    for (offset, points, parries) in [(0.0, 12_000, 1), (20.0, 600, 0)] {
        let mut game = dusty(Rules::CURRENT);
        game.place(Vec2::new(offset, 24.0), Vec2::NEG_Y * 2.0);
        assert_eq!(commit(game.tick(1), 6_000), points);
        assert_eq!(
            (game.stats().total.parries, game.score().chain.links),
            (parries, parries as u8)
        );
    }
}

#[test]
fn marked_garbage_slows_a_bullet_until_it_is_committed_and_only_by_the_new_rules() {
    for (rules, slowed) in [(Rules::CURRENT, 0.6), (Rules(2), 1.0)] {
        let mut game = dusty(rules);
        game.hold(Vec2::Y * 0.4, 0);
        let specks = game.tick(120).rows::<MarkedSpeck>();
        let crowd =
            |at: &Vec2| specks.iter().filter(|it| it.position().distance(*at) < 14.0).count();
        let thickest =
            specks.iter().step_by(200).map(|it| it.position()).max_by_key(crowd).unwrap();
        // Out of the ship's reach, so that the commit does not remove it.
        game.ship().position = Vec2::new(200.0, -260.0);
        game.hold(Vec2::ZERO, 0);
        let offset = thickest - game.ship().position;
        game.place(offset, Vec2::X);
        let step = |game: &mut TestGame| {
            let before = game.rows::<Bullet>()[0].x;
            ((game.tick(1).rows::<Bullet>()[0].x - before) * 100.0).round() / 100.0
        };
        assert_eq!([step(&mut game), step(&mut game)], [slowed; 2]);
        assert_eq!(step(game.press(TickInput::COMMIT).tick(1)), 1.0);
    }
}

#[test]
fn a_boss_speaks_to_an_empty_field() {
    let mut game = TestGame::full(setup(Course::Stage(0))).shielded();
    game.tick_until(|game| game.world().query::<&Boss>().iter(game.0.world()).count() > 0);
    assert_eq!(game.tick(2).on_screen(), 0);
}

/// The autopilot's score on a course, with lives to spare. If it `stalls`, no attack is ever beaten.
fn score(setup: RunSetup, seeks_risk: bool, stalls: bool) -> u64 {
    let mut game = TestGame::full(RunSetup { autopilot: true, ..setup });
    game.world().resource_mut::<Autopilot>().seeks_risk = seeks_risk;
    game.tick_until(|game| {
        let world = game.world();
        for mut boss in world.query::<&mut Boss>().iter_mut(world).filter(|_| stalls) {
            boss.health = 1_000_000;
        }
        game.stock().lives = 3;
        !game.run().is_live()
    });
    let Stats { total, points, .. } = *game.stats();
    println!("{:?}, risk {seeks_risk}, stalls {stalls}: {points:?} {total:?}", setup.course);
    game.score().points
}

fn risk_pays_and_stalling_does_not(setup: RunSetup) {
    let [[safe, safe_stall], [bold, bold_stall]] =
        [false, true].map(|risk| [false, true].map(|stalls| score(setup, risk, stalls)));
    println!(
        "{:?}: safe {safe}, stalling {safe_stall}; bold {bold}, stalling {bold_stall}",
        setup.course
    );
    assert!(bold >= 2 * safe, "{bold} against {safe}");
    assert!(10 * safe_stall < 8 * safe && 10 * bold_stall < 8 * bold, "{safe_stall} {bold_stall}");
}

#[test]
fn in_the_first_stage_risk_pays_and_stalling_does_not() {
    risk_pays_and_stalling_does_not(setup(Course::Stage(0)));
}

#[test]
#[ignore = "takes minutes"]
fn in_the_whole_campaign_risk_pays_and_stalling_does_not() {
    risk_pays_and_stalling_does_not(RunSetup { seed: 7, ..default() });
}
