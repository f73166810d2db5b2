//! The behaviours that BulletML cannot express.

use bevy::prelude::*;

use super::cockpit::{Cockpit, PLAIN};
use crate::{
    bullets::{Bullet, Shape, Table, Tint},
    game::{
        special::{COLLECT, CYCLE, TAGGED},
        *,
    },
};

fn shaped(cockpit: &Cockpit, shape: Shape) -> Vec<Bullet> {
    cockpit.rows::<Bullet>().into_iter().filter(|bullet| bullet.style.shape() == shape).collect()
}

#[test]
fn the_prefetcher_aims_ahead_of_a_moving_ship() {
    let mut cockpit = Cockpit::watching("Next Line");
    cockpit.ship().position.x = -200.0;
    cockpit.hold(Vec2::X, TickInput::FOCUS);
    let stream = shaped(cockpit.tick(70), Shape::Needle).pop().unwrap();
    let ship = cockpit.ship().position;
    let crosses_at = stream.x + stream.vx * (ship.y - stream.y) / stream.vy;
    assert!(crosses_at > ship.x + 50.0, "{crosses_at} against {ship}");
}

#[test]
fn a_tagged_bullet_ricochets_once() {
    let mut cockpit = Cockpit::watching("Invalidate");
    let bullet = Bullet::new(0, Vec2::new(230.0, 0.0), Vec2::X * 8.0, PLAIN.with_tag(TAGGED));
    let mut id = None;
    cockpit.edit(|bullets| id = bullets.spawn_tracked(bullet));
    let mut after = |ticks| cockpit.tick(ticks).world().resource::<Table>().get(id.unwrap());
    assert_eq!(after(10).unwrap().vx, -8.0);
    assert_eq!(after(70), None);
}

#[test]
fn each_link_follows_the_one_before() {
    let mut cockpit = Cockpit::watching("Linked List");
    let links = shaped(cockpit.tick(60), Shape::Arrow);
    let head = shaped(&cockpit, Shape::Ring)[0];
    assert!(head.position().distance(links[links.len() - 1].position()) > 100.0);
    assert!(head.position().distance(links[0].position()) < 14.0);
    assert!(links.windows(2).all(|pair| pair[0].position().distance(pair[1].position()) < 14.0));
}

#[test]
fn a_lone_spore_splits_and_a_crowd_starves() {
    let descendants = |count| {
        let mut cockpit = Cockpit::watching("Petri Dish");
        let seed = Bullet::new(0, Vec2::new(-220.0, -20.0), Vec2::ZERO, PLAIN.with_tag(TAGGED));
        cockpit.edit(|bullets| (0..count).for_each(|_| bullets.spawn(seed)));
        cockpit.tick(100).rows::<Spore>().iter().filter(|spore| spore.x == seed.x).count()
    };
    assert!(descendants(1) >= 2);
    assert_eq!(descendants(100), 0);
}

#[test]
fn the_world_stops_and_resumes_at_its_old_speed() {
    let mut cockpit = Cockpit::watching("Stop the World");
    let fastest = |cockpit: &mut Cockpit| {
        let heap = shaped(cockpit, Shape::Diamond).into_iter().filter(|bullet| bullet.born < 300);
        heap.map(|bullet| bullet.velocity().length()).reduce(f32::max).unwrap()
    };
    let before = fastest(cockpit.tick(COLLECT));
    assert!(fastest(cockpit.tick(1)) < before / 50.0);
    assert!((fastest(cockpit.tick(CYCLE - COLLECT)) - before).abs() < 1e-4);
}

#[test]
fn the_sweep_frees_all_but_the_marked() {
    let mut cockpit = Cockpit::watching("Mark and Sweep");
    let heap = shaped(cockpit.tick(COLLECT), Shape::Square).len();
    let thrown = shaped(cockpit.tick(CYCLE - COLLECT), Shape::Arrow).len();
    assert!((heap / 20..heap / 4).contains(&thrown), "{thrown} of {heap}");
    assert!(shaped(&cockpit, Shape::Square).is_empty());
}

#[test]
fn compaction_packs_the_heap_into_columns() {
    let mut cockpit = Cockpit::watching("Compaction");
    let in_a_gap = |bullet: &&Bullet| (20.0..100.0).contains(&bullet.x.rem_euclid(120.0));
    assert!(shaped(cockpit.tick(COLLECT), Shape::Square).iter().filter(in_a_gap).count() > 300);
    let packed = shaped(cockpit.tick(100), Shape::Square);
    assert!(packed.len() > 500 && packed.iter().all(|bullet| bullet.style.tint() == Tint::Orange));
    assert_eq!(packed.iter().filter(in_a_gap).count(), 0);
}
