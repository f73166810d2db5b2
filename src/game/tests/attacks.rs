//! Every boss attack, on every difficulty.

use std::collections::HashSet;

use super::harness::attacks;
use crate::game::*;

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
    let content = Content::default();
    let mut on_normal = vec![Vec::new(); content.stages.len()];
    for (course, name) in attacks() {
        let peaks = Difficulty::ALL
            .map(|difficulty| check::peak(&content, course, difficulty.rank()).unwrap());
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
fn every_attack_can_be_dodged_and_none_above_easy_can_be_sat_out() {
    let content = Content::default();
    for (course, name) in attacks() {
        assert_eq!(check::balance(&content, course), Ok(Vec::new()), "{name}");
    }
}
