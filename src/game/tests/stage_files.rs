//! Reading stage files, and reporting their mistakes.

use proptest::{prelude::*, test_runner::RngSeed};

use super::harness::OwnStage;
use crate::game::{
    Content, Course, Rules, RunSetup, check, content::embedded_files, headless::play_headless,
};

const FILE: &str = "stages/1-l1.ron";

fn original() -> String {
    String::from_utf8(embedded_files()[FILE].to_vec()).unwrap()
}

fn load(bytes: impl Into<Vec<u8>>) -> Result<Content, String> {
    let mut files = embedded_files();
    files.retain(|path, _| path.starts_with("patterns/"));
    files.insert(FILE.into(), bytes.into().into());
    Content::load(&files, Rules::CURRENT).map_err(|error| error.to_string())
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
        ("at: 17,", "at: 17,5,", "a number has no comma"),
        ("speed: 1.8", "speed: 0,8", "a number has no comma"),
        ("health: 500", "health: 1,500", "a number has no comma"),
        ("health: 500", "health: 1 500", "a space in it"),
        ("health: 500", "health: \"500\"", "expected a number, found `\"500\",`"),
        ("health: 500", "health = 500", "expected `:` after a field's name, found `=`"),
        ("at: 17,", "at: 17;", "expected a comma or a closing bracket, found `;`"),
        ("at: 17,", "at: 17, # late", "a comment starts with `//`"),
        ("at: 17,", "at:\u{a0}17,", "no-break space (U+00A0)"),
        ("at: 17,", "\u{200b}at: 17,", "invisible character (U+200B)"),
        ("at: 17,", "at: 17，", "(U+FF0C) can stand only in a text"),
        ("x: -200", "x: −200", "minus sign"),
        ("name: \"L1\"", "name: “L1”", "“ is a curly quote"),
        ("name: \"L1\"", "name: \"L1”", "no straight quote (\") at its end"),
        ("name: \"L1\"", "name: 'L1'", "double quotes"),
        ("name: \"L1\"", "name: L1", "expected a text between quotes"),
        ("kind: Word", "kind: \"Word\"", "a name, with no quotes"),
        ("kind: Word", "kind: word", "did you mean \"Word\""),
        ("l1/next-line", "l1\\next-line", "no backslash; did you mean \"l1/next-line.xml\""),
        ("l1/next-line", "l1\\\\next-line", "no backslash; did you mean \"l1/next-line.xml\""),
        ("waves/ping", "waves\\ping", "no backslash"),
        ("guns/aimed", "patterns/guns/aimed", "did you mean \"guns/aimed.xml\""),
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
fn other_spellings_of_a_value_change_nothing() {
    let stages = |right: &str, spelt: &str| {
        assert!(original().contains(right), "{right}");
        format!("{:?}", load(original().replace(right, spelt)).unwrap().stages)
    };
    for (right, one, other) in [
        ("specks: 250000", "specks: 250_000", "specks: 2.5e5"),
        ("speed: 1.8", "speed: 1.812_5", "speed: +1.8125"),
        ("\"L1\"", r#""caf\xe9 \\xe9 \x41""#, r#""café \\xe9 A""#),
    ] {
        assert_eq!(stages(right, one), stages(right, other));
    }
}

#[test]
fn a_missing_pattern_is_found_on_its_own_line_however_the_stage_is_spelt() {
    let more = "/* \"q.xml\" */ place: Some(Ring), midboss: None, extra: false,";
    let boss = "body: Some(BodyPlan(cells: 1000, core: 20, color: Red, trim: Red, armour: [
        PartPlan(solid: [Polygon([(0, 0), (9, 0), (0, 9)])], motion: Spin(9)),
        (solid: [Disc(0, 0, 9)], limbs: [(solid: [Disc(0, 0, 9)],
            gun: \"q.xml\")])])),";
    let error =
        Content::load(&OwnStage { more, boss, ..Default::default() }.files(), Rules::CURRENT).err();
    assert!(error.unwrap().to_string().starts_with("stages/s.ron:7: no pattern \"q.xml\""));
}

#[test]
fn limbs_nest_as_deep_as_a_body_has_parts() {
    let nested = |depth: usize, innermost: &str| {
        let (open, close) =
            ("(solid: [Disc(0, 0, 9)], limbs: [".repeat(depth - 1), "])".repeat(depth - 1));
        let boss = &format!(
            "body: (cells: 1000, core: 20, color: Red, trim: Red, armour: [],
            limbs: [{open}(solid: [Polygon([(0, 0), (9, 0), (0, 9)])], {innermost}){close}]),"
        );
        let files = OwnStage { boss, ..Default::default() }.files();
        // Half of the stack that a browser, or Windows, gives the main thread.
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        let loaded = thread
            .spawn(move || Content::load(&files, Rules::CURRENT).err().map(|it| it.to_string()));
        loaded.unwrap().join().unwrap()
    };
    assert_eq!(nested(128, ""), None);
    assert!(nested(128, "gun: \"q.xml\"").unwrap().starts_with("stages/s.ron:5: no pattern"));
    for depth in [129, 20_000] {
        let error = nested(depth, "").unwrap();
        assert!(error.starts_with("stages/s.ron:5:") && error.contains("limit of 128 parts"));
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
    assert!(Content::load(&Default::default(), Rules::CURRENT).is_err());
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
    let error = Content::load(&files, Rules::CURRENT).err().unwrap().to_string();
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

fn in_folder(text: &str) -> Content {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("stages")).unwrap();
    std::fs::write(folder.path().join(FILE), text.replace("\"p.xml", "\"waves/ping.xml")).unwrap();
    Content::overlaid(folder.path()).unwrap()
}

#[test]
fn what_cannot_play_as_written_is_a_flaw_with_its_line() {
    let flaws = |stage: OwnStage| in_folder(&stage.text()).stages[0].flaws.clone();
    let disc = "solid: [Disc(0, 0, 50)]";
    for (armour, line, cause) in [
        ("", 4, "no armour and no limb"),
        ("(solid: [Polygon([])])", 4, "three corners, and this has 0"),
        (&format!("({disc},\ninlay: [Polygon([(0, 0), (9, 9)])])"), 5, "and this has 2"),
        ("(solid: [Polygon([(0, 40), (0, 50), (0, 60)])])", 4, "has no cells"),
        ("(solid: [Disc(0, 0, 22)])", 4, "the core's socket"),
        (&format!("({disc}, limbs: [\n\n({disc}, holes: [Box(0, 0, 101, 101)])])"), 6, "its holes"),
        ("(solid: [Disc(0, -300, 110)])", 4, "limit of 400 units"),
    ] {
        let boss =
            &format!("body: (cells: 5000, core: 20, color: Red, trim: Red, armour: [{armour}]),");
        let [flaw] = &flaws(OwnStage { boss, ..Default::default() })[..] else {
            panic!("{armour}")
        };
        assert!(flaw.contains(&format!("1-l1.ron:{line}: ")) && flaw.contains(cause), "{flaw}");
    }
    let wave = "(at: 0, kind: Bit, count: 8, spacing: 100, path: Dive(x: 0, speed: 2)),";
    let more = &format!("closing: [{}],", wave.repeat(600));
    let found = flaws(OwnStage { more, ..Default::default() });
    assert!(
        found.len() == 10 && found[0].contains(":2: 5 of this wave's 8 never come"),
        "{found:?}"
    );
}

#[test]
fn no_built_in_stage_has_a_flaw_or_needs_advice() {
    for (path, bytes) in embedded_files().iter().filter(|(path, _)| path.starts_with("stages/")) {
        let content = in_folder(&format!("// A copy.\n{}", str::from_utf8(bytes).unwrap()));
        let stage = content.stages.iter().find(|it| it.file == FILE).unwrap();
        assert_eq!((&stage.flaws, check::advice(&content, stage)), (&vec![], vec![]), "{path}");
    }
}
