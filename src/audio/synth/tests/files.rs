//! The format: what it means, and what it says of mistakes.

use std::fs;

use super::super::song::Song;
use super::super::sounds::Sounds;
use super::super::text::Source;
use super::super::{MusicFiles, score};
use super::{Mixer, Music, Track, playing, render, songs};

const HEAD: &str = "song\npart lead beep\npart drums kit\nchords a C | Am\n";

fn parse(text: &str) -> Result<Song, String> {
    let sounds = Source { file: "x.sounds".as_ref(), text: "tone beep sine\nkit kit k=beep" };
    let song =
        score::parse(Source { file: "x.song".as_ref(), text }, &Sounds::parse(sounds).unwrap());
    song.map_err(|error| error.to_string())
}

/// The pitch, start and end of a part's notes, in steps from the start of the song.
fn notes(rest: &str, part: usize) -> Vec<(i32, usize, usize)> {
    let (song, mut notes) = (parse(&format!("{HEAD}{rest}")).unwrap(), Vec::new());
    for bar in 0..song.bars() {
        let step = |step: f32| 16 * bar + step as usize;
        song.notes(bar, |it| {
            notes.extend((it.part == part).then_some((it.pitch, step(it.start), step(it.end))));
        });
    }
    notes
}

#[test]
fn every_file_parses_and_is_used() {
    assert_eq!(songs().count() + 2, MusicFiles::default().names().len());
}

/// The music of a folder that has these files, and its warnings.
fn overlaid(files: &[(&str, &[u8])]) -> Result<(Music, Vec<String>), String> {
    let assets = tempfile::tempdir().unwrap();
    let folder = assets.path().join("music");
    fs::create_dir(&folder).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    let files = MusicFiles::overlaid(assets.path()).map_err(|it| it.to_string())?;
    Ok((Music::load(&files).map_err(|it| it.to_string())?, files.ignored))
}

const OWN_SONG: &str = "song # mine\npart lead flute\nchords a C\ntune t a4:16\nplay a lead=t\n";

#[test]
fn a_folders_songs_replace_and_add_tracks_and_the_rest_wrap_round() {
    let saved = format!("\u{feff}{}", OWN_SONG.replace('\n', "\r\n"));
    let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(_, &[u8]); 4] =
        [("Title.song", OWN_SONG.as_bytes()), ("stage-8.song", &wide), ("a.ogg", b""), (".a", b"")];
    let own = |track| {
        let (music, ignored) = overlaid(&files).unwrap();
        assert!(matches!(&ignored[..], [only] if only.contains("a.ogg: it is not played")));
        let mut mixer = Mixer::new(music);
        mixer.set_track(Some(track));
        render(&mut mixer, 0.2)
    };
    let built_in = |track| render(&mut playing(track), 0.2);
    assert!(own(Track::Title) != built_in(Track::Title));
    assert!(own(Track::Title).iter().any(|it| it.abs() > 0.01));
    assert!(own(Track::Stage(7)) == own(Track::Title));
    assert!(own(Track::Stage(6)) == built_in(Track::Stage(0)));
    assert!(own(Track::Boss(7)) == built_in(Track::Boss(1)));
}

#[test]
fn a_folders_file_that_passes_a_limit_is_refused_with_its_place() {
    let more = |lines: &str| format!("{OWN_SONG}{lines}");
    let parts =
        |count, how| (0..count).map(|it| format!("part p{it} flute {how}\n")).collect::<String>();
    let with_parts = |parts: String, rest: &str| more(rest).replace("chords", &(parts + "chords"));
    let chords = format!("grid g {}\nplay a lead=g", "*".repeat(48));
    for (name, text, cause) in [
        ("title.song", more("play b"), "title.song:6: there are no chords"),
        (
            "title.song",
            more(&"play a\n".repeat(2_000)),
            ":2005: the song is over the limit of 2000",
        ),
        ("title.song", more(&format!("tune u {}", ["@t:64"; 40].join(" | "))), ":6: the tunes"),
        (
            "title.song",
            with_parts(parts(64, ""), ""),
            ":66: the song is over the limit of 64 parts",
        ),
        ("title.song", with_parts(parts(3, "doubles=lead"), &chords), ":10: bar 1: it is over the"),
        ("title.song", with_parts(parts(60, "doubles=lead hold=4"), "play a"), "96 tones sound"),
        ("title.song", "#".repeat(70_000), "title.song: the file is over the limit of 64 KiB"),
        ("title.song", "\n".to_owned(), "title.song: the file is empty"),
        (
            "instruments.sounds",
            "tone a sine".to_owned(),
            "sounds: it does not suit the built-in boss-1",
        ),
        ("title.song", "ID3\0\0".to_owned(), "it is not a text file"),
        ("effects.sounds", "tone a sine".to_owned(), "effects.sounds: there is no sound `struck`"),
        ("effects.sounds", format!("tone a sine {}", "level=20 ".repeat(3)), ":1: its levels add"),
        ("effects.sounds", format!("tone a sine\n{}", "kit a k=a\n".repeat(40)), ":8: `a` is over"),
    ] {
        let error = overlaid(&[(name, text.as_bytes())]).err().unwrap();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn tunes_keep_lengths_and_tie_over_bars() {
    let played = notes("tune t c4:4 f#4 . bb3 |\n  -:2 .:14\nplay a lead=t+12", 0);
    assert_eq!(played, [(72, 0, 4), (78, 4, 8), (70, 12, 18)]);
}

#[test]
fn grids_follow_the_chords_and_the_sections_key() {
    let played = notes("grid g 1.2-\nplay a lead=g shift=2", 0);
    assert_eq!(played, [(62, 0, 4), (66, 8, 16), (59, 16, 20), (62, 24, 32)]);
}

#[test]
fn a_stop_cuts_notes_short() {
    let played = notes("chords b C . | C\ntune t c4:12 d4:4 | e4:16\nplay b lead=t", 0);
    assert_eq!(played, [(60, 0, 8), (64, 16, 32)]);
}

#[test]
fn a_follower_can_be_late_or_sing_under_the_tune() {
    let follower = |how| notes(&format!("part x beep {how}\ntune t e5:16\nplay a lead=t"), 2);
    assert_eq!(follower("doubles=lead late=1 shift=-12"), [(64, 16, 32)]);
    assert_eq!(follower("under=lead"), [(72, 0, 16), (72, 16, 32)]);
}

#[test]
fn mistakes_name_the_file_the_line_and_the_cause() {
    for (line, cause) in [
        ("tune t c4:4 d4", "bar 1: it has 8 steps, not 16"),
        ("tune t c4:16 | h4", "bar 2: `h4` is not a note"),
        ("tune t é4:16", "`é4` is not a note"),
        ("tune t -:16", "`-` has no note to hold"),
        ("tune t c4:NaN", "`NaN` is not a number from 0.25 to 64"),
        ("tune t @u:2", "there is no tune or grid `u`"),
        ("grid g K...K", "its 5 cells do not divide 16 steps"),
        ("grid g", "bar 1: it is empty"),
        ("chords b C | Hm", "`Hm` is not a chord"),
        ("chords b C | | C", "bar 2: 0 chords do not divide"),
        ("chords a C", "`a` is defined twice"),
        ("part x tuba", "there is no sound `tuba`"),
        ("part x beep colour=3", "there is no setting `colour`"),
        ("part x beep layer=4", "`4` is not a whole number from 0 to 3"),
        ("play b", "there are no chords `b`"),
        ("play a bass=.", "there is no part `bass`"),
        ("# nothing more", "there is no `play` line"),
    ] {
        let error = parse(&format!("{HEAD}{line}")).err().unwrap();
        assert!(error.starts_with("x.song:5: ") && error.contains(cause), "{error}");
    }
    let error = parse(&format!("{HEAD}grid g KS\nplay a drums=g")).err().unwrap();
    assert!(error.ends_with(":6: part `drums` cannot play the drum `s` of `g`"), "{error}");
}
