//! Every boss attack, on every difficulty.

use std::collections::HashSet;

use bevy::prelude::*;

use super::harness::{TestGame, attacks, setup};
use crate::{
    bullets::Bullet,
    game::{autopilot::Autopilot, *},
    pattern::Scripts,
};

/// Lets an attack run out its time, and returns the most bullets that were on screen.
fn peak(course: Course, difficulty: Difficulty) -> usize {
    let mut game = TestGame::new(RunSetup { difficulty, ..setup(course) });
    game.ship().shield_ticks = u32::MAX;
    let mut peak = 0;
    game.tick_until(|game| {
        assert_eq!(game.world().resource_mut::<Scripts>().take_fault(), None);
        if game.run().ticks.is_multiple_of(4) {
            peak = peak.max(game.on_screen());
            assert!(game.rows::<Bullet>().iter().all(|bullet| bullet.velocity().is_finite()));
        }
        game.run().is_cleared()
    });
    peak
}

#[test]
fn the_campaign_has_its_bosses_enemies_and_attacks() {
    let stages = Content::default().stages;
    let bosses: Vec<_> = stages.iter().map(|stage| stage.boss.kind).collect();
    use BossKind::*;
    assert_eq!(bosses, [Prefetcher, FalseSharing, PointerChaser, ForkBomb, GarbageCollector]);
    let kinds: HashSet<_> = stages.iter().flat_map(|s| s.waves()).map(|wave| wave.kind).collect();
    assert!(kinds.len() >= 8);
    let of_bosses = || stages.iter().flat_map(|stage| &stage.boss.attacks);
    assert!(of_bosses().map(|attack| &attack.name).collect::<HashSet<_>>().len() >= 20);
    assert!(of_bosses().map(|attack| &attack.pattern).collect::<HashSet<_>>().len() >= 20);
}

#[test]
fn bullet_counts_rise_with_difficulty_and_from_stage_to_stage() {
    let mut on_normal = vec![Vec::new(); Content::default().stages.len()];
    for (course, name) in attacks() {
        let peaks = Difficulty::ALL.map(|difficulty| peak(course, difficulty));
        assert!(peaks[0] > 50 && peaks.is_sorted_by(|a, b| a < b), "{name}: {peaks:?}");
        let Course::Attack { stage, .. } = course else { unreachable!() };
        on_normal[stage].push(peaks[Difficulty::Normal as usize]);
    }
    let means = on_normal.iter().map(|peaks| peaks.iter().sum::<usize>() / peaks.len());
    assert!(means.is_sorted_by(|a, b| a < b), "{on_normal:?}");
    let passes_1000 = |peaks: &Vec<usize>| peaks.iter().any(|&peak| peak > 1000);
    assert!(on_normal[3..].iter().all(passes_1000), "{on_normal:?}");
}

#[test]
fn a_slow_autopilot_with_a_double_hitbox_survives_each_attack_on_normal() {
    for (course, name) in attacks() {
        for seed in 0..2 {
            let mut game = TestGame::new(RunSetup { seed, autopilot: true, ..setup(course) });
            game.ship().hit_radius *= 2.0;
            let mut pilot = game.world().resource_mut::<Autopilot>();
            (pilot.reaction_ticks, pilot.may_bomb) = (12, false);
            assert!(game.survives(), "{name}, seed {seed}");
        }
    }
}

#[test]
fn no_attack_above_easy_is_survived_by_sitting_still() {
    for (course, name) in attacks() {
        for (seed, &difficulty) in (0..9).zip(Difficulty::ALL[1..].iter().cycle()) {
            let mut game = TestGame::new(RunSetup { difficulty, seed, ..setup(course) });
            game.stock().power = Stock::MAX_POWER;
            game.hold(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
            assert!(!game.survives(), "{name} on {difficulty:?}, seed {seed}");
        }
    }
}
