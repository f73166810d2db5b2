//! `settings.toml`.

use std::fs;

use proptest::prelude::*;

use super::*;

fn load(bytes: &[u8]) -> (Settings, String, tempfile::TempDir) {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    fs::write(folder.path().join("settings.toml"), bytes).unwrap();
    (Settings::load(folder.path(), &mut notices), notices.all.concat(), folder)
}

#[test]
fn a_hand_edited_file_reads_however_it_was_saved() {
    let text = "Shake = false\nquality = \"LOW\"\n[keys]\nflush = \"keyc\"\n";
    let mut expected = Settings { shake: false, quality: Quality::Low, ..default() };
    expected.keys.rebind(Control::Commit, KeyCode::KeyF);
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
    Settings::default().save(&settings, folder.path(), &mut Notices::default());
    let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(saved, text.replace("true", "false"));
}

#[test]
fn a_save_changes_only_its_own_values_and_keeps_comments_order_and_line_ends() {
    let after_saving = |text: &str| {
        let (before, _, folder) = load(text.as_bytes());
        let mut changed =
            Settings { show_panel: false, music_volume: Amount(10), ..before.clone() };
        changed.keys.rebind(Control::Flush, KeyCode::KeyV);
        assert!(changed.save(&before, folder.path(), &mut default()));
        assert_eq!(Settings::load(folder.path(), &mut default()), changed);
        fs::read_to_string(folder.path().join("settings.toml")).unwrap()
    };
    for (text, expected) in [
        (
            "version = 1\n# Slower on bad days:\n# game_speed = 70\nMusic_Volume  = 30 # quiet\n\n# Mine\n[keys]\nflush = 'x' # bomb\nfire = 'Z'\n# End\n",
            "version = 1\n# Slower on bad days:\n# game_speed = 70\nMusic_Volume  = 10 # quiet\nshow_panel = false\n\n# Mine\n[keys]\nflush = [\"KeyV\"] # bomb\nfire = 'Z'\n# End\n",
        ),
        // Commit had F only because C was taken, and must keep it.
        (
            "keys = { flush = 'C' }\nshow_panel = True # sic\nvsync true\nmusic_volume = 1\nmusic_volume = 2\n",
            "keys = { flush = [\"KeyV\"] , commit = [\"KeyF\"] }\nshow_panel = false # sic\n# vsync true\nmusic_volume = 10\n# music_volume = 2\n",
        ),
    ] {
        assert_eq!(after_saving(text), expected);
        assert_eq!(after_saving(&text.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
    }
    assert!(after_saving("# Only a comment\n").contains("# Only a comment\n"));
}

#[test]
fn bindings_that_cannot_work_get_a_notice_and_those_that_can_are_kept() {
    use {Control::*, KeyCode::*};
    let (shifts, fires) = (&[ShiftLeft, ShiftRight][..], &[KeyZ, Space][..]);
    for (lines, control, expected, notice) in [
        ("flush = ['Space']", Flush, &[Space][..], "Space is for both `fire` and `flush`"),
        ("fire = []", Fire, fires, "`fire` has nothing to press, so KeyZ or Space is used"),
        ("fire = []\nflush = 'Z'", Fire, &[Space], "so Space is used"),
        ("focus = ['Escape']", Focus, shifts, "Escape is for `pause`, so it cannot be for `focus`"),
        ("pause = []", Control::Pause, &[Escape], "`pause` has nothing"),
        ("focus = 'Shfit'", Focus, shifts, "there is no key \"Shfit\"; did you mean \"shift\"?"),
        ("[pad]\nflush = 'Start'", Flush, &[KeyX], "Start is for `pause`"),
    ] {
        let (settings, notices, _) = load(format!("[keys]\n{lines}").as_bytes());
        assert!(settings.keys.of(control) == expected && notices.contains(notice), "{notices}");
    }
    let (settings, notices, _) = load(b"keys.focus = 'Esc'\nkeys.pause = 'P'\npad.up = []");
    assert_eq!((settings.keys.of(Focus), notices.as_str()), (&[Escape][..], ""));
}

#[test]
fn keys_and_buttons_are_read_as_people_type_them() {
    use KeyCode::*;
    for (typed, expected) in [
        ("['C']", &[KeyC][..]),
        ("c", &[KeyC]),
        ("'CTRL'", &[ControlLeft, ControlRight]),
        ("['left alt', 'Caps_Lock', 1, '2', '-']", &[AltLeft, CapsLock, Digit1, Digit2, Minus]),
    ] {
        let (settings, notices, _) =
            load(format!("[keys]\nflush = {typed}\nfocus = ['shift']\nup = 'Up'").as_bytes());
        assert_eq!((settings.keys.of(Control::Flush), notices.as_str()), (expected, ""));
        assert_eq!(settings.keys.of(Control::Focus), [ShiftLeft, ShiftRight]);
    }
    let (settings, ..) = load(b"pad.flush = ['Y', 'rt']");
    assert_eq!(
        settings.pad.of(Control::Flush),
        [GamepadButton::North, GamepadButton::RightTrigger2]
    );
}

#[test]
fn bare_words_and_quoted_numbers_are_understood() {
    let (settings, notices, _) =
        load(b"shake = False # off\nvsync = TRUE\nquality = Low\nui_scale = \"90\"");
    let expected = Settings {
        shake: false,
        vsync: true,
        quality: Quality::Low,
        ui_scale: Amount(90),
        ..default()
    };
    assert_eq!((settings, notices.as_str()), (expected, ""));
}

#[test]
fn a_line_that_is_not_toml_costs_only_itself() {
    let text = b"shake = false\nvsync true\nshake = true\nui_scale = 90\nquality = \"lo";
    let (settings, notices, folder) = load(text);
    assert_eq!(settings, Settings { shake: false, ui_scale: Amount(90), ..default() });
    assert!(["line 2", "line 3", "line 5"].iter().all(|it| notices.contains(it)), "{notices}");
    Settings::load(folder.path(), &mut default());
    assert_eq!(fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(), text);
    assert!(!folder.path().join("settings.damaged-2.toml").exists());
}

#[test]
fn a_list_over_several_lines_survives_a_mistake_elsewhere() {
    let (settings, notices, _) = load(b"vsync true\n[keys]\nflush = [\n  'KeyC', # [sic]\n]\n");
    assert!(settings.keys.of(Control::Flush) == [KeyCode::KeyC] && notices.contains(": line 1 c"));
}

#[test]
fn a_damaged_file_is_kept_aside_and_reported() {
    for bytes in [&[0; 300][..], b"", b"[ke", b"\x89PNG\r\n", &vec![b'#'; 2 << 20]] {
        let (settings, notices, folder) = load(bytes);
        assert!(settings == Settings::default() && notices.contains("kept as"), "{notices}");
        assert_eq!(fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(), bytes);
    }
}

#[test]
fn settings_round_trip_but_never_replace_a_newer_file() {
    let mut changed = Settings { music_volume: Amount(10), ..default() };
    changed.pad.rebind(Control::Fire, GamepadButton::East);
    assert_eq!(changed.pad.of(Control::Flush), [GamepadButton::South]);
    for (old, saves) in [("version = 1", true), ("version = 2", false)] {
        let (_, _, folder) = load(old.as_bytes());
        let mut notices = Notices::default();
        assert_eq!(changed.save(&default(), folder.path(), &mut notices), saves);
        assert_eq!(Settings::load(folder.path(), &mut notices) == changed, saves);
        assert_eq!(notices.all.is_empty(), saves);
    }
}

#[test]
fn a_change_made_elsewhere_in_the_meantime_is_kept() {
    let (before, _, folder) = load(b"vsync = true");
    fs::write(
        folder.path().join("settings.toml"),
        "vsync = true\nshake = false\nkeys.fire = 'KeyJ'",
    )
    .unwrap();
    let notices = &mut Notices::default();
    let mut changed = Settings { ui_scale: Amount(90), ..before.clone() };
    changed.keys.rebind(Control::Flush, KeyCode::KeyC);
    changed.save(&before, folder.path(), notices);
    changed.keys.rebind(Control::Fire, KeyCode::KeyJ);
    assert_eq!(Settings::load(folder.path(), notices), Settings { shake: false, ..changed });
}

#[test]
fn a_bracket_or_a_quote_that_is_left_open_costs_only_its_line() {
    let text = String::from_utf8(sample("settings.toml")).unwrap();
    for (right, wrong, line) in [
        ("\"KeyS\"]", "\"KeyS\"", 16),
        ("\"KeyW\"]", "\"KeyW\"", 22),
        ("\"Space\"", "\"Space", 17),
        ("\"DPadUp\"]", "", 31),
    ] {
        let (settings, notices, _) = load(text.replacen(right, wrong, 1).as_bytes());
        assert_eq!(settings, load(text.as_bytes()).0);
        assert!(notices.contains(&format!(": line {line} cannot")), "{notices}");
    }
}

#[test]
fn the_committed_sample_opens_whole() {
    let (settings, notices, _) = load(&sample("settings.toml"));
    let mut expected = Settings {
        music_volume: Amount(40),
        auto_fire: true,
        ui_scale: Amount(110),
        quality: Quality::Low,
        shake: false,
        seen_controls: true,
        ..default()
    };
    expected.keys.rebind(Control::Commit, KeyCode::KeyF);
    expected.keys.rebind(Control::Flush, KeyCode::KeyC);
    assert_eq!((settings, notices.as_str()), (expected, ""));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_file_is_never_lost(bytes in damaged(sample("settings.toml"))) {
        let (settings, notices, folder) = load(&bytes);
        Settings { vsync: true, ..settings.clone() }.save(&settings, folder.path(), &mut default());
        let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
        // A value that is not TOML is put in quotes.
        let quoted = |line: &str| {
            let value = line.split('#').next()?.split_once('=')?.1;
            Some(toml::Value::from(value.trim()).to_string())
        };
        let is_edited_in_place = crate::encoding::text(&bytes).lines().all(|line| {
            line.starts_with("vsync")
                || saved.contains(line)
                || quoted(line).is_some_and(|it| saved.contains(&it))
        });
        prop_assert!(
            notices.is_empty() || is_edited_in_place || holds(folder.path(), &bytes),
            "{notices}"
        );
    }
}

#[test]
fn commit_never_takes_what_a_player_has_bound_to_something_else() {
    let (settings, notices, folder) =
        load(b"keys.flush = 'C'\nkeys.focus = 'F'\npad.fire = 'West'");
    assert_eq!((settings.keys.of(Control::Commit), notices.as_str()), (&[KeyCode::KeyG][..], ""));
    assert_eq!(settings.keys.of(Control::Flush), [KeyCode::KeyC]);
    assert_eq!(settings.pad.of(Control::Commit), [GamepadButton::North]);
    let changed = Settings { shake: false, ..settings.clone() };
    changed.save(&settings, folder.path(), &mut Notices::default());
    assert_eq!(Settings::load(folder.path(), &mut Notices::default()), changed);
}
