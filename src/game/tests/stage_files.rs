//! Reading stage files, and reporting their mistakes.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::game::{Content, Course, RunSetup, content::embedded_files, play_headless};

const FILE: &str = "stages/1-l1.ron";

fn original() -> String {
    String::from_utf8(embedded_files()[FILE].to_vec()).unwrap()
}

fn load(bytes: impl Into<Vec<u8>>) -> Result<Content, String> {
    let mut files = embedded_files();
    files.retain(|path, _| !path.starts_with("stages/"));
    files.insert(FILE.into(), bytes.into().into());
    Content::load(&files).map_err(|error| error.to_string())
}

#[test]
fn every_embedded_pattern_is_used_and_free_of_warnings() {
    let content = Content::default();
    for path in embedded_files().keys().filter_map(|path| path.strip_prefix("patterns/")) {
        assert_eq!(content.pattern(path).warnings(), [], "{path}");
    }
}

#[test]
fn a_mistake_is_reported_with_file_line_and_cause() {
    for (right, wrong, cause) in [
        ("kind: Word", "kind: Wurd", "Wurd"),
        ("spacing: 60", "spaceing: 60", "spaceing"),
        ("count: 6", "count: 0", "from 1 to 200, found 0"),
        ("count: 6", "count: 2.5", "whole number"),
        ("speed: 1.8", "speed: NaN", "from 1 to 10"),
        ("health: 500", "health: -500", "found -500"),
        ("at: 17,", "at: 17", "comma"),
        ("behaviour: Prefetch", "behaviour: Guess", "Guess"),
        ("waves/ring.xml", "waves/rings.xml", "did you mean \"waves/ring.xml\""),
    ] {
        let text = original();
        let line = 1 + text.lines().position(|line| line.contains(right)).unwrap();
        let error = load(text.replacen(right, wrong, 1)).err().unwrap();
        assert!(error.starts_with(&format!("{FILE}:{line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_boss_with_no_attack_and_a_file_that_is_no_stage_are_mistakes() {
    let idle = "(name: \"\", motto: \"\", opening: [],\nmidboss: (name: \"\", attacks: []))";
    assert_eq!(load(idle).err().unwrap(), format!("{FILE}:2: a boss needs an attack"));
    let crowd = "(at: 0, kind: Bit, count: 200, path: Dive(x: 0, speed: 1)),".repeat(26);
    assert!(load(format!("(opening: [{crowd}])")).err().unwrap().contains("5200 enemies"));
    for bytes in [vec![], vec![0; 64], vec![0xff; 64], vec![b'('; 100_000], vec![b' '; 2 << 20]] {
        assert!(load(bytes).err().unwrap().starts_with(&format!("{FILE}:1: ")));
    }
    assert!(Content::load(&Default::default()).is_err());
}

#[test]
fn a_stage_with_only_a_boss_plays_to_its_end() {
    let attack = "(name: \"A\", pattern: \"waves/ping.xml\", health: 9, seconds: 9, movement: Hold(x: 0, y: 99))";
    let content = load(format!(
        "(name: \"\", motto: \"\", boss: (name: \"\", kind: ForkBomb, attacks: [{attack}]))"
    ))
    .unwrap();
    for course in [Course::Campaign, Course::Attack { stage: 0, attack: 0 }, Course::Endless] {
        let setup = RunSetup { course, ..Default::default() };
        let (summary, _) =
            play_headless(setup, content.clone(), Default::default(), |ticks| ticks > 800).result;
        assert_eq!(summary.cleared, course != Course::Endless, "{course:?}");
    }
}

#[test]
fn a_mistake_in_a_pattern_names_the_pattern() {
    let mut files = embedded_files();
    files.insert("patterns/waves/ring.xml".into(), b"<bulletml>\n<acton/></bulletml>".into());
    let error = Content::load(&files).err().unwrap().to_string();
    assert!(error.starts_with("patterns/waves/ring.xml:2:"), "{error}");
}

#[test]
fn the_encoding_and_the_line_endings_change_nothing() {
    let saved = format!("\u{feff}{}", original().replace('\n', "\r\n"));
    let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [b"// caf\xe9\r", original().replace('\n', "\r").as_bytes()].concat();
    let stages = |bytes: Vec<u8>| format!("{:?}", load(bytes).unwrap().stages);
    for bytes in [saved.into(), wide, latin] {
        assert_eq!(stages(bytes), stages(original().into()));
    }
}

#[test]
fn a_folder_replaces_and_adds_files_and_its_mistakes_are_named_by_their_path() {
    let folder = tempfile::tempdir().unwrap();
    let overlaid = || Content::overlaid(folder.path()).map_err(|error| error.to_string());
    let put = |path: &str, text: &str| std::fs::write(folder.path().join(path), text).unwrap();
    assert!(overlaid().err().unwrap().contains("no stages or patterns folder"));

    std::fs::create_dir(folder.path().join("stages")).unwrap();
    put(FILE, &original());
    put("stages/._1-l1.ron", "\0");
    put("stages/notes.txt", "(");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", folder.path().join("stages/.#1-l1.ron")).unwrap();
    assert!(!overlaid().unwrap().is_custom);

    put(FILE, &original().replace("\"L1\"", "\"Registers\""));
    put("stages/6-TAPE.RON", &original());
    let content = overlaid().unwrap();
    let names: Vec<_> = content.stages.iter().map(|stage| &stage.name).collect();
    assert!(
        content.is_custom && names == ["Registers", "L2", "L3", "DRAM", "Swap", "L1", "The Heap"]
    );

    put(FILE, "\n(nmae: 1)");
    let place = format!("{}:2:", folder.path().join(FILE).display());
    assert!(overlaid().err().unwrap().starts_with(&place));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_loads_or_names_itself(at: prop::sample::Index, bit in 0..8_u8, cut: bool) {
        let mut bytes = original().into_bytes();
        let at = at.index(bytes.len());
        bytes[at] ^= 1_u8 << bit;
        bytes.truncate(if cut { at } else { usize::MAX });
        prop_assert!(load(bytes).err().is_none_or(|error| error.starts_with(FILE)));
    }
}
