//! Recording a run, and playing it again.

use std::sync::Arc;

use bevy::prelude::*;

use super::harness::{PLAIN, TestGame, all_modes, course_of, setup};
use crate::{
    bullets::{Kernel, Key, Strategy, tests::threaded},
    game::{content::embedded_files, headless::verify, *},
    projectile,
};

/// Flown as a restless person would, with a new stick and new buttons every few ticks.
fn flown(course: Course, ticks: u32) -> Replay {
    let mut game = TestGame::new(setup(course));
    for key in (0..ticks / 10).map(Key::new) {
        game.hold(Vec2::new(key.signed(), key.child(1).signed()), key.child(2).below(4) as u8);
        let pressed = if key.child(3).below(40) == 0 { TickInput::BOMB } else { 0 };
        game.press(pressed | TickInput::CONTINUE).tick(10);
    }
    Replay::so_far(game.world()).unwrap()
}

#[test]
fn a_replay_verifies_in_every_mode_on_one_or_two_threads_with_or_without_simd() {
    for (course, ticks) in [(course_of("Petri Dish"), 700), (Course::Endless, 20)] {
        let replay = Arc::new(flown(course, ticks));
        for strategy in all_modes() {
            for (threads, kernel) in
                [1, 2].into_iter().flat_map(|it| [(it, Kernel::Scalar), (it, Kernel::best())])
            {
                let strategy = threaded(Strategy { kernel, ..strategy }, threads);
                assert_eq!(
                    verify(replay.clone(), strategy).result,
                    Ok(replay.summary),
                    "{strategy:?}"
                );
            }
        }
    }
}

#[test]
fn one_world_plays_it_twice_through_its_continues_while_the_modes_are_switched() {
    let replay = Arc::new(flown(Course::Campaign, 12_000));
    assert!(replay.summary.deaths > 3, "{:?}", replay.summary);
    let mut game = TestGame::new(setup(Course::Endless));
    for _ in 0..2 {
        start_playback(game.tick(5).world(), replay.clone());
        // The keys do nothing while a replay plays.
        game.hold(Vec2::X, TickInput::BOMB);
        let mut modes = all_modes().into_iter().cycle();
        game.tick_until(|game| {
            game.world().insert_resource(modes.next().unwrap());
            game.world().resource::<Playback>().verdict.is_some()
        });
        assert_eq!(game.world().resource::<Playback>().verdict, Some(Ok(replay.summary)));
    }
}

#[test]
fn a_changed_input_is_caught_in_its_own_tick() {
    let original = flown(Course::Campaign, 700);
    for (tick, flipped_bits) in
        [(1, [1, 0, 0]), (123, [0, 0, TickInput::FOCUS]), (250, [0, 0xff, 0])]
    {
        let mut replay = original.clone();
        let bytes = bytemuck::bytes_of_mut(&mut replay.recording.inputs[tick - 1]);
        bytes.iter_mut().zip(flipped_bits).for_each(|(byte, bits)| *byte ^= bits);
        assert_eq!(verify(replay.into(), default()).result, Err(Desync { tick }));
    }
}

#[test]
fn a_difference_that_the_ship_never_feels_is_caught_by_the_next_full_hash() {
    let replay = Arc::new(flown(Course::Campaign, 700));
    let mut game = TestGame::empty();
    start_playback(game.world(), replay);
    game.tick(595).edit::<crate::bullets::Bullet>(|bullets| {
        bullets.visit(|mut row| {
            row.set(crate::bullets::Bullet { y: row.get().y.next_up(), ..row.get() })
        });
    });
    let verdict = game.tick(50).world().resource::<Playback>().verdict;
    assert_eq!(verdict, Some(Err(Desync { tick: 600 })));
}

#[test]
fn a_replay_plays_on_its_own_content_and_then_gives_the_games_back() {
    let replay = Arc::new(flown(Course::Stage(0), 700));
    let mut files = embedded_files();
    files.remove("stages/1-l1.ron");
    let mut game = TestGame::empty();
    game.world().insert_resource(Content::load(&files, Rules::CURRENT).unwrap());
    start_playback(game.world(), replay.clone());
    assert_eq!(game.tick(700).world().resource::<Playback>().verdict, Some(Ok(replay.summary)));
    end_run(game.world());
    assert_eq!(game.world().resource::<Content>().stages[0].name, "L2");
}

#[test]
fn a_table_of_later_rules_changes_their_hashes_and_no_earlier_ones() {
    projectile! {
        struct Later in LaterColumns {}
    }
    const LATER: Rules = Rules(Rules::CURRENT.0 + 1);
    let with_table = |rows: usize, start: &dyn Fn(&mut World)| {
        let mut game = TestGame::empty();
        crate::game::tables::add::<Later>(&mut game.0, "Later", crate::Tint::Red, LATER);
        start(game.world());
        game.edit(|it| it.spawn_batch(vec![Later::new(0, Vec2::ZERO, Vec2::ZERO, PLAIN); rows]));
        game.tick(700);
        game
    };
    let replay = Arc::new(flown(Course::Campaign, 700));
    let mut game = with_table(3, &|world| start_playback(world, replay.clone()));
    assert_eq!(game.world().resource::<Playback>().verdict, Some(Ok(replay.summary)));
    end_run(game.world());
    assert!(game.rows::<Later>().is_empty());

    let later = |world: &mut World| start_run(world, RunSetup { rules: LATER, ..default() });
    let hash = |rows| Summary::of(with_table(rows, &later).world()).state_hash;
    assert!(hash(3) == hash(3) && hash(3) != hash(4));
}
