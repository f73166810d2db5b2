//! `scores.toml`.

use super::*;
use crate::game::{Marks, RunSetup};

fn load(bytes: &[u8]) -> (Scores, String, tempfile::TempDir) {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    fs::write(folder.path().join("scores.toml"), bytes).unwrap();
    (stored_scores(folder.path(), &mut notices), notices.all.concat(), folder)
}

#[test]
fn the_committed_sample_opens_whole_however_it_was_saved() {
    let text = String::from_utf8(sample("scores.toml")).unwrap();
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        let (scores, notices, _) = load(text.as_bytes());
        assert_eq!((points(&scores), notices.as_str()), (vec![52_000, 8_400], ""));
        let best = scores.table(Course::Campaign, Difficulty::Normal).next().unwrap();
        assert_eq!((best.cleared, best.replay.as_str()), (true, "campaign.replay"));
    }
}

#[test]
fn the_sample_with_several_tables_opens_whole() {
    let (scores, notices, _) = load(&sample("data/scores.toml"));
    let counts = |course| Difficulty::ALL.map(|it| scores.table(course, it).count());
    assert_eq!([Course::Campaign, Course::Endless].map(counts), [[1, 0, 3, 4], [1, 0, 0, 1]]);
    assert_eq!(notices, "");
}

#[test]
fn a_new_field_leaves_an_older_file_whole_and_a_changed_digit_does_not() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Later {
        #[serde(default)]
        ship: u8,
        #[serde(flatten)]
        score: HighScore,
    }
    let is_whole = |text: &str| crate::storage::scores::salvage::<Later>(text.parse().unwrap()).1;
    let text = String::from_utf8(sample("scores.toml")).unwrap();
    assert!(is_whole(&text) && !is_whole(&text.replace("8400", "8401")));
    assert!(!is_whole(&(text + "ship = 2")));
}

#[test]
fn a_table_keeps_its_hundred_best_and_no_run_twice() {
    let (folder, notices) = (tempfile::tempdir().unwrap(), &mut Notices::default());
    (1..=102).chain([50]).for_each(|points| store(score(points), folder.path(), notices));
    assert_eq!(points(&stored_scores(folder.path(), notices)), Vec::from_iter((3..=102).rev()));
}

#[test]
fn one_bad_score_costs_only_itself_and_is_reported_once() {
    let text = String::from_utf8(sample("scores.toml")).unwrap().replace("52000", "\"many\"");
    let (scores, notices, folder) = load(text.as_bytes());
    assert!(points(&scores) == [8_400] && notices.contains("2 scores could be read"), "{notices}");
    let mut notices = Notices::default();
    assert_eq!((stored_scores(folder.path(), &mut notices), notices.all.len()), (scores, 0));
    assert!(holds(folder.path(), text.as_bytes()));
}

#[test]
fn the_scores_before_a_zeroed_tail_survive() {
    let mut bytes = sample("scores.toml");
    bytes.iter_mut().rev().take(60).for_each(|byte| *byte = 0);
    let (scores, notices, folder) = load(&bytes);
    assert!(points(&scores) == [52_000] && holds(folder.path(), &bytes), "{notices}");
}

#[test]
fn a_newer_file_is_left_alone_and_a_file_of_another_kind_is_kept_aside() {
    let newer = b"version = 2\nscore = { shape = \"unknown\" }";
    let others = [vec![], vec![b'#'; 2 << 20], sample("settings.toml"), sample("thrash.replay")];
    for bytes in others.iter().map(Vec::as_slice).chain([&newer[..]]) {
        let (_, notices, folder) = load(bytes);
        store(score(7), folder.path(), &mut default());
        assert!(
            notices.contains(if bytes == newer { "newer version" } else { "kept as" }),
            "{notices}"
        );
        assert!(holds(folder.path(), bytes));
        let stored = stored_scores(folder.path(), &mut default());
        assert_eq!(points(&stored).is_empty(), bytes == newer);
    }
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_scores_are_still_listed() {
    let (file, notices) = (tempfile::NamedTempFile::new().unwrap(), &mut Notices::default());
    let folder = file.path().join("data");
    let (scores, is_saved) = Scores::update(&folder, &[1, 2, 3].map(score), notices);
    Settings { vsync: true, ..default() }.save(&default(), &folder, notices);
    notices.save(&folder.join("replays/1.replay"), b"");
    assert_eq!((points(&scores), is_saved, notices.all.len()), (vec![3, 2, 1], false, 1));
}

/// What is in the file after each has been stored in turn.
fn after_storing(scores: impl IntoIterator<Item = HighScore>) -> Scores {
    let (folder, notices) = (tempfile::tempdir().unwrap(), &mut Notices::default());
    scores.into_iter().for_each(|score| store(score, folder.path(), notices));
    let stored = stored_scores(folder.path(), notices);
    assert_eq!(notices.all, [""; 0]);
    stored
}

fn daily(day: u32, points: u64) -> HighScore {
    HighScore { course: Course::Daily(day), ..score(points) }
}

fn dailies(scores: &Scores) -> Vec<u64> {
    scores.listed(Course::Daily(0), Difficulty::Hard).iter().map(|it| it.points).collect()
}

#[test]
fn no_assisted_continued_or_unfinished_score_pushes_out_a_clean_one() {
    let day = 20_261_229;
    let scores = after_storing([
        daily(day, 4_000),
        daily(day, 4_580),
        HighScore { assisted: true, ..daily(day, 8_600) },
        HighScore { unfinished: true, ..daily(day, 4_590) },
        // The cut-off run is resumed, with an assist.
        HighScore { assisted: true, points: 5_000, ticks: 2, ..daily(day, 4_590) },
    ]);
    assert_eq!(dailies(&scores), [8_600, 4_580]);
    let best = |assisted| {
        let (course, marks) = (Course::Daily(day), Marks { assisted, ..default() });
        let setup = RunSetup { course, difficulty: Difficulty::Hard, marks, ..default() };
        scores.best(setup).map(|it| (it.points, it.assisted))
    };
    assert_eq!([false, true].map(best), [Some((4_580, false)), Some((8_600, true))]);

    let assisted = (100..201).map(|points| HighScore { assisted: true, ..score(points) });
    let continued = (300..401).map(|points| HighScore { continued: true, ..score(points) });
    let new: Vec<_> = [score(1)].into_iter().chain(assisted).chain(continued).collect();
    let kept = points(&Scores::update(tempfile::tempdir().unwrap().path(), &new, &mut default()).0);
    assert_eq!((kept.len(), kept.last()), (201, Some(&1)));
}

#[test]
fn a_daily_that_was_played_by_a_wrong_clock_costs_no_other() {
    let future = HighScore { played_at: i64::MAX, ..daily(20_281_228, 3) };
    let today = HighScore { played_at: 9, ..daily(20_261_229, 2) };
    let scores = after_storing([daily(20_200_101, 1), future, today.clone()]);
    assert_eq!((dailies(&scores), scores.latest()), (vec![3, 2, 1], Some(&today)));
}

#[test]
fn twenty_years_of_dailies_open_whole() {
    let (folder, notices) = (tempfile::tempdir().unwrap(), &mut Notices::default());
    let days: Vec<_> = (1..=7_300).map(|day| daily(day, day.into())).collect();
    Scores::update(folder.path(), &days, notices);
    assert!(disk::size(&folder.path().join("scores.toml")) > Some(1 << 20));
    assert_eq!(
        (dailies(&stored_scores(folder.path(), notices)).len(), notices.all.len()),
        (7_300, 0)
    );
}

#[test]
fn a_run_has_one_score_for_each_continue_however_often_it_is_cut_off() {
    let at = |ticks, points, continued, unfinished| HighScore {
        ticks,
        points,
        continued,
        unfinished,
        ..score(0)
    };
    let scores = after_storing([
        at(10, 900, false, true),
        at(20, 950, false, true),
        at(30, 500, false, false),
        at(40, 70, true, true),
        at(50, 60, true, false),
        // From a copy of the game that has not heard how the run went on.
        at(40, 70, true, true),
        at(60, 20, true, false),
    ]);
    assert_eq!(points(&scores), [500, 60, 20]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damage_is_harmless_or_else_reported_and_kept(bytes in damaged(sample("scores.toml"))) {
        let (scores, notices, folder) = load(&bytes);
        let is_harmless = scores == load(&sample("scores.toml")).0;
        store(score(7), folder.path(), &mut default());
        prop_assert!(is_harmless || !notices.is_empty() && holds(folder.path(), &bytes));
    }
}

#[test]
fn old_scores_follow_the_new_and_a_clear_opens_the_extra_stage_for_good() {
    let (folder, notices) = (tempfile::tempdir().unwrap(), &mut Notices::default());
    let old = HighScore { rules: crate::game::Rules::FIRST, ..score(1_000_000) };
    store(old.clone(), folder.path(), notices);
    store(score(5), folder.path(), notices);
    let scores = stored_scores(folder.path(), notices);
    assert_eq!(
        scores.table(old.course, old.difficulty).map(|it| it.points).collect::<Vec<_>>(),
        [5, 1_000_000]
    );
    assert!(!scores.has_cleared_campaign());

    store(
        HighScore { course: crate::game::Course::Campaign, cleared: true, ..score(1) },
        folder.path(),
        notices,
    );
    for points in 10..112 {
        store(
            HighScore { course: crate::game::Course::Campaign, ..score(points) },
            folder.path(),
            notices,
        );
    }
    assert!(stored_scores(folder.path(), notices).has_cleared_campaign() && notices.all.is_empty());
}

#[test]
fn a_score_by_the_second_rules_is_old_in_the_campaign_and_not_in_thrash() {
    let is_old = |course| HighScore { course, rules: crate::game::Rules(2), ..score(1) }.is_old();
    assert_eq!([Course::Campaign, Course::Extra, Course::Endless].map(is_old), [true, true, false]);
}
