//! Whole runs.

use bevy::prelude::*;

use super::harness::{TestGame, all_modes, course_of, setup, summary_of};
use crate::{
    bullets::{
        Bullet, Mode, Strategy, TICKS_PER_SECOND,
        tests::{take_work_of_other_threads, threaded},
    },
    game::*,
};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn piloted(course: Course, seed: u32) -> RunSetup {
    RunSetup { seed, autopilot: true, ..setup(course) }
}

#[test]
fn the_autopilot_clears_normal_with_one_hash_in_every_mode_and_at_one_and_two_threads() {
    let both = |strategy| [1, 2].map(|threads| threaded(strategy, threads));
    let play = |strategy: Strategy| {
        let summary = summary_of(piloted(Course::Campaign, 7), strategy, 30 * MINUTE);
        let is_shared = (strategy.mode, strategy.threads) == (Mode::Buffered, 2);
        assert_eq!(take_work_of_other_threads() > 0, is_shared, "{strategy:?}");
        summary
    };
    let mut summaries = all_modes().into_iter().flat_map(both).map(play);
    let first = summaries.next().unwrap();
    assert!(first.cleared && (15 * MINUTE..=20 * MINUTE).contains(&first.ticks), "{first:?}");
    summaries.for_each(|summary| assert_eq!(summary, first));
}

#[test]
fn a_ship_that_sits_and_fires_runs_out_of_lives() {
    let summary = summary_of(default(), default(), 30 * MINUTE);
    assert!(!summary.cleared && summary.deaths >= 3 && summary.ticks < 5 * MINUTE, "{summary:?}");
}

#[test]
fn the_campaign_goes_through_each_stage_and_its_results_to_the_ending() {
    let mut game = TestGame::new(RunSetup { difficulty: Difficulty::Lunatic, ..default() });
    game.ship().shield_ticks = u32::MAX;
    let mut phases = vec![(0, Phase::Playing)];
    game.tick_until(|game| {
        let world = game.world();
        world.query::<&mut Hull>().iter_mut(world).for_each(|mut hull| hull.wound(20));
        let run = game.run();
        phases.push((run.stage, run.phase));
        phases.dedup();
        !run.is_live()
    });
    let stages = (0..5).flat_map(|stage| [(stage, Phase::Playing), (stage, Phase::Results)]);
    assert_eq!(phases, stages.chain([(4, Phase::Ending)]).collect::<Vec<_>>());
    let Stats { last_stage, total, .. } = *game.stats();
    assert_eq!((last_stage.bonuses, total.bonuses), (6, 26));
}

#[test]
fn a_practised_stage_ends_after_its_own_boss() {
    let mut game = TestGame::new(piloted(Course::Stage(1), 3));
    let run = game.tick_until(|game| !game.run().is_live()).run();
    assert_eq!((run.phase, run.stage), (Phase::PracticeOver, 1));
    assert_eq!(game.stats().total.attacks_faced, 5);
}

#[test]
fn a_run_depends_on_its_seed_and_not_on_what_came_before() {
    let wanted = piloted(Course::Stage(3), 1);
    let expected = summary_of(wanted, default(), 1500);
    let other_seed = summary_of(RunSetup { seed: 2, ..wanted }, default(), 1500);
    assert_ne!(other_seed.state_hash, expected.state_hash);

    for earlier in [course_of("Petri Dish"), Course::Endless] {
        let mut game = TestGame::new(piloted(earlier, 9));
        game.tick(501).press(TickInput::BOMB);
        start_run(game.world(), wanted);
        assert_eq!(Summary::of(game.tick(1500).world()), expected);
    }
}

#[test]
fn ending_a_run_leaves_nothing_behind() {
    let mut game = TestGame::watching("Ping-Pong");
    end_run(game.tick(200).world());
    assert!(game.tick(10).hulls().is_empty() && game.rows::<Bullet>().is_empty());
    assert!(!game.world().contains_resource::<Run>());
}

#[test]
fn events_do_not_pile_up_without_frames() {
    let mut game = TestGame::empty();
    game.hold(Vec2::ZERO, TickInput::FIRE);
    assert!((1..5000).contains(&game.tick(40_000).take_events().len()));
}
