use std::collections::HashSet;

use super::{
    Effect, Point,
    bullet::{Bullet, checksum},
    chain::{self, CALLS_IN_LAP, HOPS, RACE},
    loops::{self, chain::Node},
    measure,
    race::Race,
    random::shuffled,
    verdict::verdict_with_cores,
};

#[test]
fn variants_agree_on_a_checksum_that_depends_on_the_bullets() {
    let mut seen = HashSet::new();
    for effect in Effect::ALL {
        let points = measure(effect, 0);
        assert_eq!(Vec::from_iter(points.iter().map(|it| it.variant)), effect.variants());
        let first = &points[0];
        assert_eq!((first.setting, first.checksum.len()), (effect.settings()[0], 16));
        let agrees = |it: &Point| (it.bytes, &it.checksum) == (first.bytes, &first.checksum);
        assert!(points.iter().all(agrees), "{points:#?}");
        assert!(seen.insert(first.checksum.clone()), "{effect:?}");
    }
    for effect in [Effect::WorkingSet, Effect::Branches, Effect::HotCold, Effect::Pages] {
        assert!(seen.insert(measure(effect, effect.settings()[1])[0].checksum.clone()));
    }
}

#[test]
fn leaving_out_any_bullet_changes_a_checksum() {
    let bullets: Vec<Bullet> = Bullet::many(1, 100).collect();
    let moved = |skipped: usize| {
        let mut bullets = bullets.clone();
        loops::branches::branching(&mut bullets, &Vec::from_iter((0..100).map(|it| it != skipped)));
        checksum(&bullets)
    };
    assert_eq!((0..=100).map(moved).collect::<HashSet<_>>().len(), 101);
    assert!(bullets.iter().all(|it| it.distance() > 0));
}

#[test]
fn a_stride_visits_every_bullet_once() {
    assert_eq!(loops::stride::order(8, 4), [0, 4, 1, 5, 2, 6, 3, 7]);
}

#[test]
fn a_race_goes_round_every_ring_a_whole_number_of_times() {
    let hops = HOPS * CALLS_IN_LAP;
    for effect in [Effect::WorkingSet, Effect::PointerChase, Effect::Pages] {
        let bytes = effect.settings().iter().map(|it| it * effect.definition().bytes_per_unit);
        assert!(bytes.map(|it| it / size_of::<Node>()).all(|count| hops.is_multiple_of(count)));
    }
    let mut nodes = chain::nodes(1, 256);
    chain::link(&mut nodes, 0, &shuffled(256, 0));
    let lap: u64 = Bullet::many(1, 256).map(|it| it.distance()).sum();
    // A coarse clock changes the number of calls, as fewer rounds do.
    for rounds in [RACE.rounds, 3] {
        let mut walkers = [0, 0].map(|ring| chain::walker(&nodes, ring));
        let finishes =
            chain::run_laps(Race { rounds, ..RACE }, walkers.each_mut().map(|it| it as _));
        assert!(finishes.iter().all(|it| it.checksum == lap * hops as u64 / 256), "{rounds}");
    }
}

#[test]
fn every_experiment_can_be_shown() {
    for effect in Effect::ALL {
        let (settings, source) = (effect.settings(), effect.source());
        assert!(settings.is_sorted_by(|a, b| a < b), "{effect:?}");
        assert!(settings.contains(&effect.definition().question.setting), "{effect:?}");
        assert!(source.lines().count() <= 32, "{effect:?}");
        assert!(source.lines().all(|line| line.len() <= 72), "{effect:?}");
        assert_eq!(effect.name().replace('-', ""), format!("{effect:?}").to_lowercase());
    }
}

#[test]
fn a_cache_is_marked_where_the_bullets_fill_it_and_a_line_on_a_distance() {
    let marks = |bytes: usize| Effect::ALL.map(|effect| effect.cache_mark(bytes));
    assert_eq!(marks(64), [Some(64.0), None, None, Some(64.0), None, None, None, None, None, None]);
    let all = Some(32_768.0);
    assert_eq!(marks(32 << 10), [None, all, all, None, None, None, Some(512.0), None, None, all]);
    assert_eq!(Effect::HotCold.cache_mark(32 << 20), Some(128.0));
}

fn made_up(effect: Effect, ns: [f64; 2]) -> Vec<Point> {
    let setting = effect.definition().question.setting;
    let point = |(&variant, ns_per_item)| {
        let checksum = String::new();
        Point {
            effect,
            variant,
            setting,
            bytes: 1,
            ns_per_item,
            checksum,
            low_ns: ns_per_item,
            high_ns: ns_per_item,
        }
    };
    effect.variants().iter().zip(ns).map(point).collect()
}

#[test]
fn a_verdict_waits_for_its_points_and_then_follows_them() {
    let judge = |points: &[Point]| verdict_with_cores(Effect::Branches, points, 2);
    let mut points = made_up(Effect::Branches, [0.5, 2.0]);
    assert!(judge(&points[..1]).is_none() && judge(&made_up(Effect::Pages, [1.0; 2])).is_none());
    let found = judge(&points).unwrap();
    assert_eq!((found.right_guess, found.shows), (Some(2), true));
    assert_eq!(
        found.sentence,
        "On this machine \"shuffled\" took 4.0× (4.0–4.0) as long as \"sorted\", 2.00 ns a bullet against \
         0.50 (share alive: 50%)."
    );
    for (ratio, guess) in [(0.5, 0), (1.24, 0), (1.3, 1), (2.96, 2), (40.0, 3)] {
        points.extend(made_up(Effect::Branches, [1.0, ratio]));
        let found = judge(&points).unwrap();
        assert_eq!((found.right_guess, found.shows), (Some(guess), guess > 0), "{ratio}");
        assert_eq!(found.sentence.contains("does not show"), !found.shows);
    }
    points.last_mut().unwrap().low_ns = 2.0;
    assert!(
        judge(&points)
            .is_some_and(|it| it.right_guess.is_none() && it.sentence.contains("too busy"))
    );
}

#[test]
fn false_sharing_does_not_show_on_one_core() {
    let points = made_up(Effect::FalseSharing, [1.0, 2.0]);
    let judge = |cores| verdict_with_cores(Effect::FalseSharing, &points, cores).unwrap();
    assert!(judge(2).shows && !judge(1).shows && judge(1).sentence.contains("two cores"));
}
