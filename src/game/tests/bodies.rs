//! Bosses' bodies.

use bevy::prelude::*;

use super::harness::{TestGame, course_of, setup};
use crate::{
    bullets::{Tint, Zone},
    game::{content::embedded_files, enemies::body::Craters, *},
};

/// In the first tick of an attack, at full size, with a ship that cannot be hit.
fn facing(attack: &str) -> TestGame {
    let mut game = TestGame::full(setup(course_of(attack)));
    game.ship().shield_ticks = u32::MAX;
    game.tick_until(|game| game.stats().total.attacks_faced == 1);
    game
}

fn core(game: &mut TestGame) -> Vec2 {
    let world = game.world();
    world.query_filtered::<&Opponent, With<Boss>>().single(world).unwrap().position
}

fn dig(game: &mut TestGame, at: Vec2, radius: f32) {
    game.world().resource_mut::<Craters>().0.push(Zone::Capsule { from: at, to: at, radius });
    game.tick(1);
}

fn cells_near(game: &TestGame, at: Vec2, radius: f32) -> usize {
    game.rows::<Cell>().iter().filter(|it| it.position().distance(at) < radius).count()
}

fn guns(game: &mut TestGame) -> usize {
    game.world().resource::<Body>().muzzles().count()
}

#[test]
fn every_boss_has_about_the_cells_that_its_file_asks_for_and_bursts_into_garbage() {
    for stage in Content::default().stages {
        for fight in stage.fights() {
            let mut game = facing(&fight.attacks[0].name);
            let (asked, divides) =
                (fight.body.as_ref().unwrap().cells.get() as f32, fight.kind == BossKind::ForkBomb);
            let cells = game.tick(if divides { 660 } else { 0 }).count::<Cell>();
            assert!((cells as f32 / asked - 1.0).abs() < 0.06, "{}: {cells}", fight.name);
            assert!(if stage.extra { asked == 1e6 } else { (3e4..=1e5).contains(&asked) });
            let before = game.count::<Speck>();
            let world = game.world();
            world
                .query::<&mut Opponent>()
                .iter_mut(world)
                .for_each(|mut opponent| opponent.wound(99_999));
            assert!(
                game.tick(3).count::<Cell>() == 0 && game.count::<Speck>() > before + cells - 3_000
            );
        }
    }
}

#[test]
fn armour_shields_the_core_until_it_is_dug_through() {
    let mut game = facing("Bit Flip");
    game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
    assert_eq!(game.tick(60).opponents()[0].health_share, 1.0);
    assert!(game.stats().total.cells_carved > 500);
    assert!(game.tick(300).opponents()[0].health_share < 0.95);
}

#[test]
fn a_snake_breaks_where_it_is_cut_and_its_gun_goes_with_its_tail() {
    let mut game = facing("Binary Tree");
    let (before, specks, at) = (game.count::<Cell>(), game.count::<Speck>(), core(&mut game));
    assert_eq!(guns(&mut game), 2);
    dig(&mut game, at + Vec2::new(58.0, 4.0), 20.0);
    let lost = before - game.tick(1).count::<Cell>();
    assert!(lost > 20_000 && game.count::<Speck>() > specks + lost - 1_000, "{lost}");
    assert_eq!(guns(&mut game), 1);
}

#[test]
fn a_wing_falls_when_it_is_cut_through_or_its_shoulder_is_cut_out_of_the_armour() {
    for (rules, x, falls) in [(3, 84.0, true), (3, 52.0, true), (2, 84.0, false)] {
        let rules = Rules(rules);
        let mut game = TestGame::full(RunSetup { rules, ..setup(course_of("Constant Stride")) })
            .shielded()
            .until_attacked();
        let at = core(&mut game);
        let wings = |game: &TestGame| {
            [-1.0, 1.0].map(|side| cells_near(game, at + Vec2::new(150.0 * side, 30.0), 40.0))
        };
        let before = wings(&game);
        let [from, to] = [-90.0, 90.0].map(|y| at + Vec2::new(x, y));
        game.world().resource_mut::<Craters>().0.push(Zone::Capsule { from, to, radius: 2.1 });
        let [left, right] = wings(game.tick(10));
        assert!(before[1] > 2_000 && 10 * left > 9 * before[0], "{before:?} {left}");
        assert_eq!((right == 0, guns(&mut game) == 1), (falls, falls), "{rules:?} {x}: {right}");
    }
}

#[test]
fn what_hits_a_boss_as_it_enters_leaves_it_whole_for_its_attack() {
    let whole = facing("Binary Tree").count::<Cell>();
    let mut game = TestGame::full(setup(course_of("Binary Tree"))).shielded();
    let at = core(game.tick(80));
    dig(&mut game, at + Vec2::new(58.0, 4.0), 30.0);
    let mut game = game.until_attacked();
    assert_eq!((game.count::<Cell>(), guns(&mut game)), (whole, 2));
}

#[test]
fn a_shot_at_one_twin_carves_the_other() {
    let mut game = facing("Write Contention");
    let at = core(&mut game) + Vec2::NEG_Y * 50.0;
    let (mirrored, before) = (at.with_x(-at.x), cells_near(&game, at.with_x(-at.x), 10.0));
    game.ship().position.x = at.x;
    game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
    assert!(before > 500 && cells_near(game.tick(300), mirrored, 10.0) < before / 2);
}

#[test]
fn a_hammered_row_flips_its_neighbours() {
    let mut game = facing("Bit Flip");
    let flipped = |game: &TestGame| {
        game.rows::<Cell>().iter().filter(|it| it.style.tint() == Tint::White).count()
    };
    let (before, at) = (flipped(&game), core(&mut game));
    dig(&mut game, at + Vec2::new(70.0, -20.0), 3.0);
    assert!(flipped(&game) > before + 800);
}

#[test]
fn a_fork_bomb_doubles() {
    let mut game = facing("fork()");
    let counts = [0, 200, 200, 200].map(|ticks| game.tick(ticks).count::<Cell>());
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn the_collector_closes_a_hole_with_the_cells_that_it_has_and_the_leak_with_new_ones() {
    for (attack, regrows) in [("Generations", false), ("Use After Free", true)] {
        let mut game = facing(attack);
        let at = core(&mut game) + Vec2::NEG_Y * 50.0;
        let (whole, near) = (game.count::<Cell>(), cells_near(&game, at, 10.0));
        dig(&mut game, at, 14.0);
        let carved = game.count::<Cell>();
        assert!(cells_near(&game, at, 10.0) < near / 10 && carved < whole);
        assert!(10 * cells_near(game.tick(if regrows { 1_240 } else { 440 }), at, 10.0) > 9 * near);
        assert_eq!(game.count::<Cell>(), if regrows { whole } else { carved });
    }
}

#[test]
fn a_body_past_a_limit_or_with_a_mistake_is_refused_with_its_cause() {
    for (armour, cause) in [
        ("(solid: [Disc(0, 0, 50)], both: true, chain: 32)", "128 parts"),
        ("(solid: [Disc(0, 0, 50)], gun: \"guns/aimd.xml\")", "did you mean"),
        (&format!("], eye: [{}], limbs: [", "Disc(0, 0, 9),".repeat(201)), "200 figures"),
        ("(holes: [Disc(0, 0, 50)])", "needs a `solid`"),
        ("(solid: [Disc(0, 900, 50)])", "from -300 to 300"),
        (&format!("(around: 16, solid: [{}])", "Disc(0, 0, 400),".repeat(9)), "20 million"),
    ] {
        let error = with_armour(armour).err().unwrap().to_string();
        assert!(error.starts_with("stages/0.ron:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_body_with_no_area_can_still_be_played() {
    for armour in [
        "",
        "(solid: [Polygon([])])",
        "(solid: [Disc(0, 0, 5)], limbs: [(solid: [Polygon([(1, 1)])])])",
    ] {
        let mut game =
            TestGame::on(with_armour(armour).unwrap(), setup(Course::Stage(0)), default());
        game.hold(Vec2::ZERO, TickInput::FIRE);
        assert!(game.tick(1_200).run().is_cleared(), "{armour}");
    }
}

fn with_armour(armour: &str) -> Result<Content, ContentError> {
    let stage = format!(
        "(name: \"\", motto: \"\", boss: (name: \"\", kind: Spinlock,
            body: (cells: 5000, core: 20, color: Red, trim: Red, armour: [{armour}]),
            attacks: [(name: \"\", pattern: \"guns/drop.xml\", health: 9, seconds: 5, movement: Hold(x: 99, y: 99))]))"
    );
    let mut files = embedded_files();
    files.insert("stages/0.ron".into(), stage.into_bytes().into());
    Content::load(&files, Rules::CURRENT)
}
