//! `scores.toml`.

use super::*;

fn load(bytes: &[u8]) -> (Scores, String, tempfile::TempDir) {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    fs::write(folder.path().join("scores.toml"), bytes).unwrap();
    (Scores::load(folder.path(), &mut notices), notices.all.concat(), folder)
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
    let mut scores = Scores::default();
    (1..=102).chain([50]).for_each(|points| scores.add(score(points), folder.path(), notices));
    assert_eq!(points(&Scores::load(folder.path(), notices)), Vec::from_iter((3..=102).rev()));
}

#[test]
fn one_bad_score_costs_only_itself_and_is_reported_once() {
    let text = String::from_utf8(sample("scores.toml")).unwrap().replace("52000", "\"many\"");
    let (scores, notices, folder) = load(text.as_bytes());
    assert!(points(&scores) == [8_400] && notices.contains("2 scores could be read"), "{notices}");
    let mut notices = Notices::default();
    assert_eq!((Scores::load(folder.path(), &mut notices), notices.all.len()), (scores, 0));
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
        let (mut scores, notices, folder) = load(bytes);
        scores.add(score(7), folder.path(), &mut default());
        assert!(
            notices.contains(if bytes == newer { "newer version" } else { "kept as" }),
            "{notices}"
        );
        assert!(holds(folder.path(), bytes));
        let stored = Scores::load(folder.path(), &mut default());
        assert_eq!(points(&stored).is_empty(), bytes == newer);
    }
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_scores_last_until_exit() {
    let (file, notices) = (tempfile::NamedTempFile::new().unwrap(), &mut Notices::default());
    let (folder, mut scores) = (file.path().join("data"), Scores::default());
    (1..=3).for_each(|points| scores.add(score(points), &folder, notices));
    Settings { vsync: true, ..default() }.save(&default(), &folder, notices);
    notices.save(&folder.join("replays/1.replay"), b"");
    assert_eq!((points(&scores), notices.all.len()), (vec![3, 2, 1], 1));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damage_is_harmless_or_else_reported_and_kept(bytes in damaged(sample("scores.toml"))) {
        let (mut scores, notices, folder) = load(&bytes);
        let is_harmless = scores == load(&sample("scores.toml")).0;
        scores.add(score(7), folder.path(), &mut default());
        prop_assert!(is_harmless || !notices.is_empty() && holds(folder.path(), &bytes));
    }
}

#[test]
fn old_scores_follow_the_new_and_a_clear_opens_the_extra_stage_for_good() {
    let (folder, notices) = (tempfile::tempdir().unwrap(), &mut Notices::default());
    let mut scores = Scores::default();
    let old = HighScore { rules: crate::game::Rules::FIRST, ..score(1_000_000) };
    scores.add(old.clone(), folder.path(), notices);
    scores.add(score(5), folder.path(), notices);
    assert_eq!(
        scores.table(old.course, old.difficulty).map(|it| it.points).collect::<Vec<_>>(),
        [5, 1_000_000]
    );
    assert!(!scores.has_cleared_campaign());

    scores.add(
        HighScore { course: crate::game::Course::Campaign, cleared: true, ..score(1) },
        folder.path(),
        notices,
    );
    for points in 10..112 {
        scores.add(
            HighScore { course: crate::game::Course::Campaign, ..score(points) },
            folder.path(),
            notices,
        );
    }
    assert!(Scores::load(folder.path(), notices).has_cleared_campaign() && notices.all.is_empty());
}
