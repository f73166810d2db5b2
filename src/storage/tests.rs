use std::fs;

use super::{scores::Score, *};
use crate::game::{Course, Difficulty};

fn load(bytes: &[u8]) -> (Settings, String, tempfile::TempDir) {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    fs::write(folder.path().join("settings.toml"), bytes).unwrap();
    (Settings::load(folder.path(), &mut notices), notices.0.concat(), folder)
}

#[test]
fn a_hand_edited_file_reads_however_it_was_saved() {
    let text = "Shake = false\nquality = \"LOW\"\n[keys]\nflush = \"keyc\"\n";
    let mut expected = Settings { shake: false, quality: Quality::Low, ..default() };
    expected.keys.rebind(Control::Flush, KeyCode::KeyC);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), windows.as_bytes(), &wide] {
        let (settings, notices, _) = load(bytes);
        assert_eq!((&settings, notices.as_str()), (&expected, ""));
    }
}

#[test]
fn a_bad_value_is_named_and_the_others_survive() {
    let text = "shaek = false\nui_scale = 900\nvsync = true\n[keys]\nfire = [\"Trigger\"]\n";
    let (settings, notices, folder) = load(text.as_bytes());
    assert_eq!(settings, Settings { vsync: true, ..default() });
    for part in ["`shaek`", "no such setting", "`ui_scale`", "70 to 130", "`keys.fire`", "Trigger"]
    {
        assert!(notices.contains(part), "{part}: {notices}");
    }
    settings.save(folder.path(), &mut Notices::default());
    assert_eq!(fs::read_to_string(folder.path().join("settings.damaged-1.toml")).unwrap(), text);
}

#[test]
fn a_damaged_file_is_kept_aside_and_reported() {
    for bytes in [&[0; 300][..], b"vsync = tr", &vec![b'#'; 2 << 20]] {
        let (settings, notices, folder) = load(bytes);
        assert!(settings == Settings::default() && notices.contains("kept as"), "{notices}");
        assert_eq!(fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(), bytes);
    }
}

#[test]
fn settings_round_trip_but_never_replace_a_newer_file() {
    let mut changed = Settings { music_volume: 10, ..default() };
    changed.pad.rebind(Control::Fire, GamepadButton::East);
    assert_eq!(changed.pad.of(Control::Flush), [GamepadButton::South]);
    for (old, saves) in [("version = 1", true), ("version = 2", false)] {
        let (_, _, folder) = load(old.as_bytes());
        let mut notices = Notices::default();
        changed.save(folder.path(), &mut notices);
        assert_eq!(Settings::load(folder.path(), &mut notices) == changed, saves);
        assert_eq!(notices.0.is_empty(), saves);
    }
}

fn score(points: u64) -> Score {
    Score {
        course: Course::Endless,
        difficulty: Difficulty::Hard,
        points,
        ticks: 1,
        cleared: false,
        seed: 0,
    }
}

#[test]
fn two_copies_of_the_game_keep_each_others_best_scores() {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    let mut copies = [Scores::default(), Scores::default()];
    for points in [3, 8, 1, 6, 5, 2, 7] {
        copies[points as usize % 2].add(score(points), folder.path(), &mut notices);
    }
    let stored = Scores::load(folder.path(), &mut notices);
    let points: Vec<_> =
        stored.table(Course::Endless, Difficulty::Hard).map(|it| it.points).collect();
    assert_eq!((points, notices.0.len()), (vec![8, 7, 6, 5, 3], 0));
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_scores_last_until_exit() {
    let (file, mut notices) = (tempfile::NamedTempFile::new().unwrap(), Notices::default());
    let mut scores = Scores::default();
    (1..=3).for_each(|points| scores.add(score(points), &file.path().join("data"), &mut notices));
    assert_eq!((scores.table(Course::Endless, Difficulty::Hard).count(), notices.0.len()), (3, 1));
}
