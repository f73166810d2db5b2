//! Garbage, marking and committing.

use bevy::prelude::*;

use super::harness::{TestGame, setup};
use crate::{
    bullets::{Bullet, Key, Shot},
    game::{
        autopilot::Autopilot, garbage::marking::BULLET_WEIGHT, player::stock::START_BOMBS,
        run::director::Director, *,
    },
};

/// A first stage that has filled with garbage, and in which no enemy comes.
fn dusty() -> TestGame {
    let mut game = TestGame::full(default());
    game.world().remove_resource::<Director>();
    game.tick(70);
    game
}

fn specks(game: &TestGame) -> usize {
    game.count::<Speck>() + game.count::<MarkedSpeck>()
}

#[test]
fn specks_stay_in_view_and_are_marked_one_for_one_until_the_gauge_is_full() {
    let mut game = dusty();
    let before = specks(&game);
    assert!((235_000..=250_000).contains(&before), "{before}");
    for turn in 0..40 {
        game.hold(Vec2::new(if turn % 4 < 2 { 1.0 } else { -1.0 }, 0.1), 0);
        assert_eq!(game.tick(30).gauge().size as usize, game.count::<MarkedSpeck>());
    }
    assert!((60_000..63_000).contains(&game.gauge().size) && specks(&game) <= 250_000);
    assert!(game.rows::<Speck>().iter().all(|it| FIELD.inflate(80.0).contains(it.position())));
    // The gauge is full, so only the bow wave can have cleared the ship's surroundings.
    let ship = game.ship().position;
    assert!(
        game.rows::<Speck>().iter().filter(|it| it.position().distance(ship) < 12.0).count() < 40
    );
}

#[test]
fn a_marked_bullet_still_kills_and_a_commit_removes_all_that_is_marked_and_no_more() {
    let start = || {
        let mut game = dusty();
        game.place(Vec2::Y * 40.0, Vec2::NEG_Y);
        game.place(Vec2::Y * 200.0, Vec2::ZERO);
        let size = game.tick(2).gauge().size;
        assert_eq!(size, game.count::<MarkedSpeck>() as u32 + BULLET_WEIGHT);
        game
    };
    // The marked dust may slow it to 0.6 of its speed, and no more.
    assert!(start().tick(30).ship().is_flying() && !start().tick(60).ship().is_flying());

    let mut game = start();
    let (size, world) = (game.gauge().size, game.world());
    let commit = world.resource::<Risk>().commit_of(world.resource());
    let points = commit_points(world.resource(), world.resource(), commit);
    game.press(TickInput::COMMIT).tick(1);
    assert!(game.count::<MarkedSpeck>() < 200 && game.count::<Bullet>() == 1 && points > 0);
    assert_eq!((game.score().points, game.stats().largest_commit), (points, size));
    assert_eq!(game.press(TickInput::COMMIT).tick(1).stats().total.commits, 1);
}

#[test]
fn a_full_commit_pays_four_times_half_of_one_and_eight_of_them_make_a_flush() {
    let mut game = dusty();
    game.run().setup.rules = Rules(2);
    let opponent = game.world().spawn(Opponent::new(Vec2::Y * 200.0, 10.0, Key::new(1))).id();
    let mut commit = |size| {
        let (before, damage) =
            (game.score().points, game.world().get::<Opponent>(opponent).unwrap().damage);
        (game.gauge().size, game.gauge().cooldown) = (size, 0);
        game.press(TickInput::COMMIT).tick(1);
        (
            game.score().points - before,
            game.world().get::<Opponent>(opponent).unwrap().damage - damage,
        )
    };
    assert_eq!(
        [30_000, 60_000, 99_000].map(&mut commit),
        [(75_000, 30), (300_000, 120), (300_000, 120)]
    );
    (0..6).for_each(|_| _ = commit(60_000));
    assert_eq!(game.stock().bombs, START_BOMBS + 1);
}

#[test]
fn dying_loses_the_gauge_and_a_deathbomb_saves_it() {
    let mut game = dusty();
    game.place(Vec2::Y * 45.0, Vec2::ZERO);
    let before = specks(game.tick(2));
    game.get_hit().tick(15);
    assert_eq!((game.gauge().size, game.count::<MarkedSpeck>()), (0, 0));
    assert!(specks(&game) + 5_000 >= before && !game.rows::<Bullet>()[0].style.is_highlighted());

    let mut game = dusty();
    let size = game.gauge().size;
    assert!(size > 0 && game.get_hit().press(TickInput::BOMB).tick(15).gauge().size >= size);
}

#[test]
fn what_is_cancelled_becomes_garbage() {
    let (mut plain, mut game) = (dusty(), dusty());
    (0..50).for_each(|nth| game.place(Vec2::new(nth as f32, 300.0), Vec2::ZERO));
    let [plain, game] = [&mut plain, &mut game].map(|it| specks(it.press(TickInput::BOMB).tick(1)));
    assert_eq!(game - plain, 50 * 40);
}

#[test]
fn batching_beats_mashing_holding_and_never_committing() {
    let score = |batch: &dyn Fn(u32) -> u32| {
        let mut game = TestGame::full(RunSetup { autopilot: true, ..setup(Course::Stage(0)) });
        game.tick_until(|game| {
            game.world().resource_mut::<Autopilot>().batch = batch(game.run().ticks);
            !game.run().is_live()
        });
        game.score().points
    };
    let batching = score(&|_| Gauge::CAPACITY);
    let others = [
        score(&|_| 1),
        score(&|ticks| if ticks % 5_000 == 4_999 { 1 } else { u32::MAX }),
        score(&|_| u32::MAX),
    ];
    println!("batching {batching}; mashing, holding and never {others:?}");
    assert!(others.iter().all(|other| 2 * batching > 3 * other), "{batching} against {others:?}");
}

#[test]
fn thrash_has_commit_rules_and_commits_and_a_gun_that_fires_both_ways() {
    let mut game = TestGame::full(setup(Course::Endless));
    game.ship().shield_ticks = u32::MAX;
    game.hold(Vec2::X, TickInput::FIRE);
    let view = game.tick(200).world().resource::<Arena>().view;
    assert!(
        game.rows::<Speck>().iter().filter(|it| view.contains(it.position())).count() > 150_000
    );
    assert!([1.0, -1.0].iter().all(|way| game.rows::<Shot>().iter().any(|it| it.vy * way > 0.0)));
    let marked = |game: &TestGame| {
        game.rows::<Bullet>().iter().filter(|it| it.style.is_highlighted()).count()
    };
    assert!(marked(&game) > 0);
    game.hold(Vec2::ZERO, 0);
    assert!(marked(game.press(TickInput::COMMIT).tick(1)) < 3 && game.stats().total.commits == 1);
}
