//! A user's stage plays as it is written. Where the second rules played it otherwise they still
//! do, because their replays must verify.

use bevy::prelude::*;

use super::harness::OwnStage;
use crate::{
    bullets::{Bullet, Hitbox, Tint},
    game::{headless::play_headless, *},
    storage::replay_file,
};

const SECOND: Rules = Rules(2);

#[test]
fn a_wide_beam_hits_a_ship_anywhere_along_it() {
    let misses = |size: f32, rules| {
        let look = format!("<!-- cachestorm laser='straight' size='{size}' warning='1' -->");
        let steps = &format!("<fire><bullet>{look}</bullet></fire><wait>999</wait>");
        let mut game = OwnStage { steps, ..default() }.played_by(rules).shielded().until_attacked();
        let pieces = game.tick(5).rows::<Bullet>();
        let radius = game.ship().hit_radius;
        // On the centre line, and at the edge of the half that hits.
        let places = (-270..150).flat_map(|y| [0.0, size / 2.0].map(|x| Vec2::new(x, y as f32)));
        let ships = places.map(|at| Hitbox::still(at, radius));
        ships.filter(|ship| !pieces.iter().any(|piece| piece.touches(ship))).count()
    };
    for size in [1.0, 6.25, 6.5, 12.0, 25.0, 25.25, 40.0, 56.25, 63.75] {
        assert_eq!(misses(size, Rules::CURRENT), 0, "{size}");
    }
    assert!(misses(60.0, SECOND) > 200);
}

#[test]
fn a_limb_that_reaches_far_off_the_field_stops_no_shot_on_it() {
    let boss = "body: (cells: 20000, core: 20, color: Red, trim: Red, armour: [],
        limbs: [(at: (0, 40), chain: 24, solid: [Line(0, 0, 14, 0, 40, 14)])]),";
    let health_left = |rules| {
        let mut game = OwnStage { boss, ..default() }.played_by(rules).until_attacked();
        game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
        game.tick(100).opponents()[0].health_share
    };
    assert!(health_left(Rules::CURRENT) < 0.9);
    assert_eq!(health_left(SECOND), 1.0);
}

#[test]
fn every_enemy_stays_for_as_long_as_its_path_brings_it_onto_the_field() {
    // How often an enemy has come onto the field by the time that the boss is announced.
    let entrances = |wave: &str, rules| {
        let more = &format!("opening: [(at: 0, kind: Bit, {wave})],");
        let mut game = OwnStage { more, ..default() }.played_by(rules).shielded();
        let mut count = 0;
        game.tick_until(|game| {
            let enters =
                |it: &&Opponent| FIELD.contains(it.position) && !FIELD.contains(it.previous);
            count += game.opponents().iter().filter(enters).count();
            game.take_events().iter().any(|it| matches!(it, GameEvent::BossWarning { .. }))
        });
        count
    };
    for (wave, now, before) in [
        ("count: 8, spacing: -60, side: Both, path: Cross(y: 200, speed: 1)", 16, 4),
        ("path: Swoop(x: 0, y: 275, seconds: 60)", 1, 0),
        ("count: 2, spacing: -200, path: Swoop(x: -240, y: 0, seconds: 20)", 2, 1),
        ("path: Weave(x: 240, speed: 1)", 3, 1),
    ] {
        assert_eq!([Rules::CURRENT, SECOND].map(|it| entrances(wave, it)), [now, before], "{wave}");
    }
}

#[test]
fn garbage_stays_at_its_level_however_high_or_low_that_is() {
    let share = |level: usize, rules| {
        let more = &format!("garbage: (specks: {level}, colors: (Blue, Cyan, Blue)),");
        let mut game = OwnStage { more, ..default() }.played_by(rules);
        game.tick(500);
        (game.count::<Speck>() + game.count::<MarkedSpeck>()) as f32 / level as f32
    };
    for level in [20, 1_000_000] {
        assert!((0.95..=1.0).contains(&share(level, Rules::CURRENT)), "{level}");
        assert!(share(level, SECOND) < 0.9, "{level}");
    }
}

#[test]
fn a_short_pattern_that_repeats_holds_back_neither_a_behaviour_nor_a_twin() {
    let steps = "<fire><speed>0.1</speed><bullet><!-- cachestorm tag='1' color='red' --></bullet>
        </fire><wait>50</wait>";
    let after_300_ticks = |attack, rules| {
        let mut game = OwnStage { attack, steps, ..default() }.played_by(rules).until_attacked();
        game.tick(300).rows::<Bullet>()
    };
    let stopped = |rules| {
        let bullets = after_300_ticks("behaviour: StopTheWorld", rules);
        bullets.iter().filter(|it| it.style.tint() == Tint::White).count()
    };
    assert_eq!([Rules::CURRENT, SECOND].map(stopped), [6, 0]);
    let fired = |rules| after_300_ticks("twin_delay: 110", rules).len();
    assert_eq!([Rules::CURRENT, SECOND].map(fired), [10, 6]);
}

#[test]
fn stages_play_in_the_order_of_their_numbers_and_a_replay_keeps_its_own_order() {
    let mut files = OwnStage::default().files();
    let stage = files.remove("stages/s.ron").unwrap();
    for name in ["9-a", "10-a", "1-a", "02-a", "part9", "part10"] {
        files.insert(format!("stages/{name}.ron"), stage.clone());
    }
    let order_in_replay = |rules| {
        let (setup, content) = (RunSetup { rules, ..default() }, Content::load(&files, rules));
        let (_, replay) = play_headless(setup, content.unwrap(), default(), |it| it > 9).result;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), replay_file::encode(&replay, 0)).unwrap();
        let stages = replay_file::load(file.path()).unwrap().content.stages;
        stages
            .iter()
            .map(|it| it.file.replace("stages/", "").replace(".ron", " "))
            .collect::<String>()
    };
    assert_eq!(order_in_replay(Rules::CURRENT), "1-a 02-a 9-a 10-a part9 part10 ");
    assert_eq!(order_in_replay(SECOND), "02-a 1-a 10-a 9-a part10 part9 ");
}

#[test]
fn a_long_line_is_typed_to_its_end_and_left_to_be_read() {
    // The ticks for which it is shown, and for how many of those it is whole.
    let timing = |letters: usize, rules| {
        let line = "é".repeat(letters);
        let boss = &format!("lines: [\"{line}\"],");
        let (mut game, mut shown, mut whole) =
            (OwnStage { boss, ..default() }.played_by(rules), 0, 0);
        game.tick_until(|game| {
            let world = game.world();
            for boss in world.query::<&Boss>().iter(world).filter(|it| !it.lines.is_empty()) {
                shown += 1;
                whole += usize::from(boss.letters_typed(&line, rules) == letters);
            }
            game.stats().total.attacks_faced == 1
        });
        (shown + 1, whole)
    };
    assert_eq!(timing(120, Rules::CURRENT), (210, 110));
    assert_eq!(timing(520, Rules::CURRENT), (1_410, 110));
    assert_eq!(timing(520, SECOND), (210, 110));
}

#[test]
fn a_body_of_few_large_cells_shields_its_core_until_it_is_dug_through() {
    let boss = "body: (cells: 1000, core: 20, color: Red, trim: Red,
        armour: [(solid: [Box(0, 0, 460, 400)])]),";
    // Whether the core is whole after a few shots, and after many.
    let is_whole = |rules| {
        let mut game = OwnStage { boss, ..default() }.played_by(rules).until_attacked();
        game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
        [35, 200].map(|ticks| game.tick(ticks).opponents().iter().any(|it| it.health_share == 1.0))
    };
    assert_eq!(is_whole(Rules::CURRENT), [true, false]);
    assert_eq!(is_whole(SECOND), [false, false]);
}
