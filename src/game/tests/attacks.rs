//! Every boss attack, on every difficulty.

use std::collections::HashSet;

use super::harness::{TestGame, attacks, setup};
use crate::{
    bullets::{Bullet, Shape, Tint},
    game::*,
};

#[test]
fn the_campaign_has_its_bosses_enemies_and_attacks() {
    let stages = Content::default().stages;
    let bosses: Vec<_> = stages.iter().map(|stage| stage.boss.kind).collect();
    use BossKind::*;
    assert_eq!(
        bosses,
        [Prefetcher, FalseSharing, PointerChaser, ForkBomb, GarbageCollector, MemoryLeak]
    );
    let kinds: HashSet<_> = stages.iter().flat_map(|s| s.waves()).map(|wave| wave.kind).collect();
    assert!(kinds.len() >= 8);
    let of_bosses = || stages.iter().flat_map(|stage| &stage.boss.attacks);
    assert!(of_bosses().map(|attack| &attack.name).collect::<HashSet<_>>().len() >= 20);
    assert!(of_bosses().map(|attack| &attack.pattern).collect::<HashSet<_>>().len() >= 20);
}

#[test]
fn bullet_counts_rise_with_difficulty_and_from_stage_to_stage() {
    let content = Content::default();
    let mut on_normal = vec![Vec::new(); content.stages.len()];
    for (course, name) in attacks() {
        let peaks = Difficulty::ALL
            .map(|difficulty| check::peak(&content, course, difficulty.rank()).unwrap());
        assert!(peaks[0] > 50 && peaks.is_sorted_by(|a, b| a < b), "{name}: {peaks:?}");
        let Course::Attack { stage, .. } = course else { unreachable!() };
        on_normal[stage].push(peaks[Difficulty::Normal as usize]);
    }
    let means = on_normal[..content.campaign_len()]
        .iter()
        .map(|peaks| peaks.iter().sum::<usize>() / peaks.len());
    assert!(means.is_sorted_by(|a, b| a < b), "{on_normal:?}");
    let passes_1000 = |peaks: &Vec<usize>| peaks.iter().any(|&peak| peak > 1000);
    assert!(on_normal[3..5].iter().all(passes_1000), "{on_normal:?}");
}

#[test]
fn every_attack_can_be_dodged_and_none_above_easy_can_be_sat_out() {
    let content = Content::default();
    for (course, name) in attacks() {
        assert_eq!(check::balance(&content, course), Ok(Vec::new()), "{name}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_attack_can_be_dodged_on_every_difficulty_with_every_ship() {
    // From the folder, and only those that `ATTACKS` names, so that tuning one needs no build.
    let (content, mut failures) = (Content::overlaid("assets".as_ref()).unwrap(), Vec::new());
    let only = std::env::var("ATTACKS").ok();
    for (course, name) in
        attacks().into_iter().filter(|(_, name)| only.as_ref().is_none_or(|it| it.contains(name)))
    {
        for (difficulty, ship) in
            Difficulty::ALL.into_iter().flat_map(|it| ShipKind::ALL.map(|ship| (it, ship)))
        {
            if !check::is_dodgeable(&content, RunSetup { difficulty, ship, ..setup(course) }) {
                failures.push(format!("{name}, {difficulty:?}, {ship:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn six_attacks_have_lasers_and_none_has_a_bullet_like_the_ships_shot() {
    let mut with_lasers = 0;
    for (_, name) in attacks() {
        let (mut game, mut looks) = (TestGame::watching(&name), HashSet::new());
        for _ in 0..40 {
            looks.extend(
                game.tick(15).rows::<Bullet>().iter().map(|it| (it.style.shape(), it.style.tint())),
            );
        }
        with_lasers += usize::from(looks.iter().any(|&(shape, _)| shape == Shape::Bar));
        for like in
            [(Shape::Needle, Tint::Cyan), (Shape::Needle, Tint::White), (Shape::Rice, Tint::Cyan)]
        {
            assert!(!looks.contains(&like), "{name}: {like:?}");
        }
    }
    assert!(with_lasers >= 6, "{with_lasers}");
}

#[test]
fn the_first_waves_lead_up_to_the_first_midboss() {
    for difficulty in Difficulty::ALL {
        let mut game = TestGame::new(RunSetup { difficulty, ..setup(Course::Stage(0)) });
        game.ship().shield_ticks = u32::MAX;
        let mut waves = 0;
        game.tick_until(|game| {
            waves = waves.max(game.tick(9).on_screen());
            game.stats().total.attacks_faced == 1
        });
        let midboss = check::peak(
            &Content::default(),
            Course::Attack { stage: 0, attack: 0 },
            difficulty.rank(),
        );
        assert!(3 * waves > midboss.clone().unwrap(), "{difficulty:?}: {waves}, {midboss:?}");
    }
}
