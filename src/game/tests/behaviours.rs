//! The behaviours that BulletML cannot express.

use bevy::prelude::*;

use super::harness::{PLAIN, TestGame};
use crate::{
    bullets::{Bullet, Shape, Table, Tint},
    game::{
        enemies::behaviours::{COLLECT, CYCLE, TAGGED},
        *,
    },
};

fn shaped(game: &TestGame, shape: Shape) -> Vec<Bullet> {
    game.rows::<Bullet>().into_iter().filter(|bullet| bullet.style.shape() == shape).collect()
}

#[test]
fn the_prefetcher_aims_ahead_of_a_moving_ship() {
    let mut game = TestGame::watching("Next Line");
    game.ship().position.x = -200.0;
    game.hold(Vec2::X, TickInput::FOCUS);
    let stream = shaped(game.tick(70), Shape::Arrow).pop().unwrap();
    let ship = game.ship().position;
    let crosses_at = stream.x + stream.vx * (ship.y - stream.y) / stream.vy;
    assert!(crosses_at > ship.x + 50.0, "{crosses_at} against {ship}");
}

#[test]
fn a_tagged_bullet_ricochets_once() {
    let mut game = TestGame::watching("Invalidate");
    let bullet = Bullet::new(0, Vec2::new(230.0, 0.0), Vec2::X * 8.0, PLAIN.with_tag(TAGGED));
    let mut id = None;
    game.edit(|bullets| id = bullets.spawn_tracked(bullet));
    let mut after = |ticks| game.tick(ticks).world().resource::<Table>().get(id.unwrap());
    assert_eq!(after(10).unwrap().vx, -8.0);
    assert_eq!(after(70), None);
}

#[test]
fn each_link_follows_the_one_before() {
    let mut game = TestGame::watching("Linked List");
    let links = shaped(game.tick(60), Shape::Arrow);
    let head = shaped(&game, Shape::Ring)[0];
    assert!(head.position().distance(links[links.len() - 1].position()) > 100.0);
    assert!(head.position().distance(links[0].position()) < 14.0);
    assert!(links.windows(2).all(|pair| pair[0].position().distance(pair[1].position()) < 14.0));
}

#[test]
fn a_lone_spore_splits_and_a_crowd_starves() {
    let descendants = |count| {
        let mut game = TestGame::watching("Petri Dish");
        let seed = Bullet::new(0, Vec2::new(-220.0, -20.0), Vec2::ZERO, PLAIN.with_tag(TAGGED));
        game.edit(|bullets| (0..count).for_each(|_| bullets.spawn(seed)));
        game.tick(100).rows::<Spore>().iter().filter(|spore| spore.x == seed.x).count()
    };
    assert!(descendants(1) >= 2);
    assert_eq!(descendants(100), 0);
}

#[test]
fn the_world_stops_and_resumes_at_its_old_speed() {
    let mut game = TestGame::watching("Stop the World");
    let fastest = |game: &mut TestGame| {
        let heap = shaped(game, Shape::Diamond).into_iter().filter(|bullet| bullet.born < 300);
        heap.map(|bullet| bullet.velocity().length()).reduce(f32::max).unwrap()
    };
    let before = fastest(game.tick(COLLECT));
    assert!(fastest(game.tick(1)) < before / 50.0);
    assert!((fastest(game.tick(CYCLE - COLLECT)) - before).abs() < 1e-4);
}

#[test]
fn the_sweep_frees_all_but_the_marked() {
    let mut game = TestGame::watching("Mark and Sweep");
    let heap = shaped(game.tick(COLLECT), Shape::Square).len();
    let thrown = shaped(game.tick(CYCLE - COLLECT), Shape::Arrow).len();
    assert!((heap / 20..heap / 4).contains(&thrown), "{thrown} of {heap}");
    assert!(shaped(&game, Shape::Square).is_empty());
}

#[test]
fn compaction_packs_the_heap_into_columns() {
    let mut game = TestGame::watching("Compaction");
    let in_a_gap = |bullet: &&Bullet| (20.0..100.0).contains(&bullet.x.rem_euclid(120.0));
    assert!(shaped(game.tick(COLLECT), Shape::Square).iter().filter(in_a_gap).count() > 300);
    let packed = shaped(game.tick(100), Shape::Square);
    assert!(packed.len() > 500 && packed.iter().all(|bullet| bullet.style.tint() == Tint::Orange));
    assert_eq!(packed.iter().filter(in_a_gap).count(), 0);
}

#[test]
fn a_continue_starts_the_behaviours_clock_again_with_the_pattern() {
    let mut game = TestGame::watching("Stop the World");
    (game.stock().lives, game.stock().continues) = (1, 1);
    game.tick(100).die().press(TickInput::CONTINUE).tick(5);
    assert_eq!(game.world().resource::<enemies::behaviours::BehaviourState>().age, 5);
}
