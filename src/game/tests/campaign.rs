//! Whole runs.

use bevy::prelude::*;

use super::harness::{TestGame, all_modes, course_of, setup, small_content, summary_of};
use crate::{
    bullets::{
        Bullet, Key, Strategy, TICKS_PER_SECOND,
        tests::{take_work_of_other_threads, threaded},
    },
    game::{
        autopilot::Autopilot,
        headless::{play_headless, verify},
        *,
    },
};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn piloted(course: Course, seed: u32) -> RunSetup {
    RunSetup { seed, autopilot: true, ..setup(course) }
}

#[test]
#[ignore = "takes minutes"]
fn the_autopilot_clears_normal_with_each_ship_among_a_storm_of_rows() {
    let scores = ShipKind::ALL.map(|ship| {
        let setup = RunSetup { ship, ..piloted(Course::Campaign, 7) };
        let outcome = play_headless(setup, default(), default(), |ticks| ticks >= 30 * MINUTE);
        let (summary, rows) = (outcome.result.0, outcome.rows);
        assert!(
            summary.cleared && (14 * MINUTE..=22 * MINUTE).contains(&summary.ticks),
            "{ship:?} {summary:?}"
        );
        assert!(rows.median_rows >= 250_000 && rows.peak_rows >= 500_000, "{ship:?} {rows:?}");
        assert_eq!(outcome.warnings, [""; 0]);
        summary.score
    });
    assert!(scores.iter().all(|a| scores.iter().all(|b| 4 * a <= 5 * b)), "{scores:?}");
}

#[test]
fn the_autopilot_clears_a_campaign_with_few_rows_and_its_replay_verifies() {
    let setup = RunSetup { difficulty: Difficulty::Easy, ..piloted(Course::Campaign, 7) };
    let outcome = play_headless(setup, small_content(), default(), |ticks| ticks >= 30 * MINUTE);
    let (summary, replay) = outcome.result;
    assert!(summary.cleared && outcome.rows.commits > 0, "{summary:?} {:?}", outcome.rows);
    assert_eq!(outcome.warnings, [""; 0]);
    let replay = std::sync::Arc::new(replay);
    assert_eq!(verify(replay.clone(), default()).result, Ok(summary));

    // Each stage opens with no tick played, whatever was on the field, and plays on in step.
    let mut game = TestGame::empty();
    start_playback(game.world(), replay.clone());
    assert_eq!(replay.recording.stage_starts.len(), 4);
    for start in replay.recording.stage_starts.iter().rev() {
        seek(game.world(), start.tick + 9);
        assert_eq!(game.world().resource::<Playback>().played, start.tick);
        assert_eq!(game.run().stage, start.stage);
        game.tick_until(|game| game.stats().total.attacks_faced > 0 && game.count::<Cell>() > 0);
        assert_eq!(game.tick(700).world().resource::<Playback>().verdict, None);
    }
}

#[test]
fn the_campaign_and_the_extra_stage_have_one_hash_however_the_modes_are_switched() {
    let strategies: Vec<_> = all_modes()
        .into_iter()
        .flat_map(|it| [1, 2].map(|threads| threaded(it, threads)))
        .collect();
    let play = |setup, strategies: &[Strategy]| {
        let (mut game, mut turns) = (TestGame::on(small_content(), setup, default()), 0..);
        game.world().resource_mut::<Autopilot>().batch = 3_000;
        while game.run().is_live() {
            let turn = Key::new(turns.next().unwrap()).below(strategies.len() as u32);
            game.world().insert_resource(strategies[turn as usize]);
            game.tick(7);
        }
        Replay::so_far(game.world()).unwrap().recording
    };
    for (course, ship) in
        [(Course::Campaign, ShipKind::named("stream")), (Course::Extra, ShipKind::named("gather"))]
    {
        let setup = RunSetup { ship, ..piloted(course, 7) };
        assert!(play(setup, &strategies) == play(setup, &[default()]), "{course:?}");
    }
    assert!(take_work_of_other_threads() > 0);
}

#[test]
fn a_boss_fight_at_full_size_has_one_hash_in_every_mode_and_at_one_and_two_threads() {
    let play = |strategy| {
        let mut game = TestGame::on(default(), piloted(course_of("Bit Flip"), 7), strategy);
        game.world().resource_mut::<Autopilot>().batch = 2_000;
        let summary = Summary::of(game.tick(170).world());
        assert!(game.stats().total.commits > 0 && game.stats().total.cells_carved > 0);
        summary
    };
    let expected = play(default());
    for strategy in
        all_modes().into_iter().flat_map(|it| [1, 2].map(|threads| Strategy { threads, ..it }))
    {
        assert_eq!(play(strategy), expected, "{strategy:?}");
    }
}

#[test]
fn harder_pays_more() {
    let scores = Difficulty::ALL.map(|difficulty| {
        summary_of(RunSetup { difficulty, ..piloted(Course::Stage(0), 7) }, default(), 30 * MINUTE)
            .score
    });
    assert!(scores.is_sorted_by(|a, b| a < b), "{scores:?}");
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
        world.query::<&mut Opponent>().iter_mut(world).for_each(|mut opponent| opponent.wound(20));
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
        let mut game = TestGame::on(small_content(), piloted(earlier, 9), default());
        game.tick(501).press(TickInput::BOMB);
        start_run(game.world(), wanted);
        assert_eq!(Summary::of(game.tick(1500).world()), expected);
    }
}

#[test]
fn ending_a_run_leaves_nothing_behind() {
    let mut game = TestGame::watching("Ping-Pong");
    end_run(game.tick(200).world());
    assert!(game.tick(10).opponents().is_empty() && game.rows::<Bullet>().is_empty());
    assert!(!game.world().contains_resource::<Run>());
}

#[test]
fn events_do_not_pile_up_without_frames() {
    let mut game = TestGame::empty();
    game.hold(Vec2::ZERO, TickInput::FIRE);
    assert!((1..5000).contains(&game.tick(40_000).take_events().len()));
}
