//! Files as people save them, and as accidents leave them.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, WINDOWS_1252};
use proptest::{prelude::*, sample::Index};

use super::harness::*;
use crate::pattern::Pattern;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
const DOCTYPE: &str = "<!DOCTYPE bulletml SYSTEM \"bulletml.dtd\">";
const NAMESPACE: &str = " xmlns=\"http://www.asahi-net.or.jp/~cs8k-cyu/bulletml\"";

/// Changes to the text of `FLOWER` that leave its meaning alone.
const EDITS: [(&str, &str); 14] = [
    (DECLARATION, "\n\n  <?xml version='1.0' encoding='UTF-8'?>"),
    (DECLARATION, ""),
    (DOCTYPE, "<!DOCTYPE bulletml [<!-- it's > --><!ENTITY unused '>'>]>"),
    (DOCTYPE, ""),
    (NAMESPACE, ""),
    ("<bulletml ", "<?editor folded?><bulletml version='0.21' "),
    ("<wait>", "<!-- <wait> -- é --><wait><!-- ticks -->"),
    ("0.5 + ", "\n\t.5\n+\n"),
    ("<vanish/>", "<vanish></vanish >"),
    ("\"seed\"", "'種'"),
    ("  ", "\t"),
    ("</bulletml>", "</bulletml>\u{1a}"),
    ("\n", "\r\n"),
    ("\n", "\r"),
];

const ENCODERS: [fn(&str) -> Vec<u8>; 11] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace("UTF-8", "Shift_JIS").into(),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| utf16(text, u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
    |text| legacy(&text.replace("UTF-8", "Shift_JIS"), SHIFT_JIS),
    |text| legacy(&text.replace("UTF-8", "ISO-8859-1"), WINDOWS_1252),
    |text| legacy(text, SHIFT_JIS),
    |text| legacy(text, EUC_JP),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn legacy(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn each_form_compiles_to_the_same_program() {
    let clean = compile(FLOWER).program;
    for (from, to) in EDITS {
        assert!(FLOWER.contains(from), "{from}");
        for encode in ENCODERS {
            let saved = Pattern::from_bytes("t.xml", &encode(&FLOWER.replace(from, to)));
            assert_eq!(saved.unwrap().program, clean, "{to}");
        }
    }
}

#[test]
fn places_count_the_lines_and_characters_that_the_user_sees() {
    for line_end in ["\n", "\r\n", "\r"] {
        // Every encoding here has the degree sign, as one byte or as two.
        let text = format!("\n\n{DECLARATION}\n{}", top("<!-- 90° --><wait>1,5</wait>"));
        for encode in ENCODERS {
            let message = error(encode(&text.replace('\n', line_end)));
            assert!(message.starts_with("t.xml:5:20: a number takes"), "{message}");
        }
    }
    assert!(error("\u{feff}<svg/>").starts_with("t.xml:1:1:"));
}

#[test]
fn labels_are_decoded_as_declared() {
    for (name, encoding, label) in
        [("Shift_JIS", SHIFT_JIS, "表示"), ("ISO-8859-1", WINDOWS_1252, "éèté")]
    {
        let call = top(&format!("<fireRef label='{label}'/>"));
        let message = error(legacy(&(DECLARATION.replace("UTF-8", name) + &call), encoding));
        assert_eq!(message, format!("t.xml:2:1: no <fire> has the label \"{label}\""));
    }
}

/// Bits of syntax reach further into the reader than random bytes do.
const SPLINTERS: [&str; 20] = [
    "",
    "",
    "<",
    ">",
    "\"",
    "'",
    "<!--",
    "-->",
    "<!",
    "<?",
    "&",
    "é",
    "$",
    "(",
    "-",
    "/0",
    "999999",
    "<action/>",
    "<bullet/>",
    "<actionRef label='top'/>",
];

fn damage() -> impl Strategy<Value = Vec<u8>> {
    let splinter = prop::sample::select(&SPLINTERS).prop_map(Vec::from);
    prop_oneof![4 => splinter, 1 => prop::collection::vec(any::<u8>(), 1..4)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_mix_of_forms_compiles_to_the_same_program(
        edits in prop::sample::subsequence(&EDITS, 0..=EDITS.len()),
        encoder in 0..ENCODERS.len(),
    ) {
        let edit = |text: String, &(from, to): &(&str, &str)| text.replace(from, to);
        let bytes = ENCODERS[encoder](&edits.iter().fold(FLOWER.into(), edit));
        prop_assert_eq!(Pattern::from_bytes("t.xml", &bytes)?.program, compile(FLOWER).program);
    }

    #[test]
    fn a_damaged_file_gives_a_placed_error_or_finite_shots(
        file in prop::sample::select(&[FLOWER, RELAY, SIDEWAYS, SLOPPY]),
        cuts in prop::collection::vec((any::<Index>(), 0..3_usize, damage()), 1..3),
    ) {
        let mut bytes = Vec::from(file);
        for (at, length, replacement) in cuts {
            let start = at.index(bytes.len() - length);
            bytes.splice(start..start + length, replacement);
        }
        match Pattern::from_bytes("t.xml", &bytes) {
            Err(error) => {
                let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
                prop_assert!(error.place.is_some_and(|place| place.line as usize <= lines));
            }
            Ok(pattern) => {
                for shot in try_run(&pattern, 20, 1000).unwrap_or_default() {
                    prop_assert!(shot.direction.is_finite() && shot.speed.is_finite());
                    prop_assert!(shot.position.iter().all(|it| it.is_finite()));
                }
            }
        }
    }
}
