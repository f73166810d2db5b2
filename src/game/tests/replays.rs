//! Recording a run, and playing it again.

use std::sync::Arc;

use bevy::prelude::*;

use super::cockpit::{Cockpit, cells, course_of, setup};
use crate::{
    bullets::{Kernel, Key, Strategy},
    game::{content::embedded_files, *},
};

/// Flown as a restless person would, with a new stick and new buttons every few ticks.
fn flown(course: Course, ticks: u32) -> Replay {
    let mut cockpit = Cockpit::new(setup(course));
    for key in (0..ticks / 10).map(Key::new) {
        cockpit.hold(Vec2::new(key.signed(), key.child(1).signed()), key.child(2).below(4) as u8);
        let pressed = if key.child(3).below(40) == 0 { TickInput::BOMB } else { 0 };
        cockpit.press(pressed | TickInput::CONTINUE).tick(10);
    }
    Replay::so_far(cockpit.world()).unwrap()
}

#[test]
fn a_replay_verifies_in_every_mode_on_one_or_two_threads_with_or_without_simd() {
    for (course, ticks) in [(course_of("Petri Dish"), 700), (Course::Endless, 20)] {
        let replay = Arc::new(flown(course, ticks));
        for strategy in cells() {
            for (threads, kernel) in
                [1, 2].into_iter().flat_map(|it| [(it, Kernel::Scalar), (it, Kernel::best())])
            {
                let strategy = Strategy { threads, kernel, ..strategy };
                assert_eq!(verify(replay.clone(), strategy), Ok(replay.summary), "{strategy:?}");
            }
        }
    }
}

#[test]
fn one_world_plays_it_twice_through_its_continues_while_the_modes_are_switched() {
    let replay = Arc::new(flown(Course::Campaign, 12_000));
    assert!(replay.summary.deaths > 3, "{:?}", replay.summary);
    let mut cockpit = Cockpit::new(setup(Course::Endless));
    for _ in 0..2 {
        start_playback(cockpit.tick(5).world(), replay.clone());
        // The keys do nothing while a replay plays.
        cockpit.hold(Vec2::X, TickInput::BOMB);
        let mut modes = cells().into_iter().cycle();
        cockpit.tick_until(|cockpit| {
            cockpit.world().insert_resource(modes.next().unwrap());
            cockpit.world().resource::<Playback>().verdict.is_some()
        });
        assert_eq!(cockpit.world().resource::<Playback>().verdict, Some(Ok(replay.summary)));
    }
}

#[test]
fn a_changed_input_is_caught_in_its_own_tick() {
    let original = flown(Course::Campaign, 700);
    for (tick, flipped_bits) in
        [(1, [1, 0, 0]), (123, [0, 0, TickInput::FOCUS]), (250, [0, 0xff, 0])]
    {
        let mut replay = original.clone();
        let bytes = bytemuck::bytes_of_mut(&mut replay.tape.inputs[tick - 1]);
        bytes.iter_mut().zip(flipped_bits).for_each(|(byte, bits)| *byte ^= bits);
        assert_eq!(verify(replay.into(), default()), Err(Desync { tick }));
    }
}

#[test]
fn a_difference_that_the_ship_never_feels_is_caught_by_the_next_full_hash() {
    let replay = Arc::new(flown(Course::Campaign, 700));
    let mut cockpit = Cockpit::empty();
    start_playback(cockpit.world(), replay);
    cockpit.tick(595).edit::<crate::bullets::Bullet>(|bullets| {
        bullets.visit(|mut row| {
            row.set(crate::bullets::Bullet { y: row.get().y.next_up(), ..row.get() })
        });
    });
    let verdict = cockpit.tick(50).world().resource::<Playback>().verdict;
    assert_eq!(verdict, Some(Err(Desync { tick: 600 })));
}

#[test]
fn a_replay_plays_on_its_own_content_and_then_gives_the_games_back() {
    let replay = Arc::new(flown(Course::Stage(0), 700));
    let mut files = embedded_files();
    files.remove("stages/1-l1.ron");
    let mut cockpit = Cockpit::empty();
    cockpit.world().insert_resource(Content::load(&files).unwrap());
    start_playback(cockpit.world(), replay.clone());
    assert_eq!(cockpit.tick(700).world().resource::<Playback>().verdict, Some(Ok(replay.summary)));
    end_run(cockpit.world());
    assert_eq!(cockpit.world().resource::<Content>().stages[0].name, "L2");
}
