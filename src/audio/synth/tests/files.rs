//! The format: what it means, and what it says of mistakes.

use super::super::score;
use super::super::song::Song;
use super::super::soundboard::load_effects;
use super::super::sounds::Sounds;
use super::super::text::{FILES, Source};
use super::super::track::SONG_FILES;
use super::{Track, songs};

const HEAD: &str = "song\npart lead beep\npart drums kit\nchords a C | Am\n";

fn parse(text: &str) -> Result<Song, String> {
    let sounds = Source { file: "x.sounds", text: "tone beep sine\nkit kit k=beep" };
    let song = score::parse(Source { file: "x.song", text }, &Sounds::parse(sounds).unwrap());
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
    load_effects().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(songs().count() + 2, FILES.files().count());
}

#[test]
fn tracks_find_their_files_and_wrap_round() {
    let file = |track: Track| SONG_FILES[track.index()];
    let others = [Track::Title, Track::Ending, Track::Midboss];
    assert_eq!(others.map(file), ["title.song", "ending.song", "midboss.song"]);
    for number in (0..14).chain([usize::MAX]) {
        assert_eq!(file(Track::Stage(number)), format!("stage-{}.song", number % 6 + 1));
        assert_eq!(file(Track::Boss(number)), format!("boss-{}.song", number % 6 + 1));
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
        assert!(error.starts_with("assets/music/x.song:5: ") && error.contains(cause), "{error}");
    }
    let error = parse(&format!("{HEAD}grid g KS\nplay a drums=g")).err().unwrap();
    assert!(error.ends_with(":6: part `drums` cannot play the drum `s` of `g`"), "{error}");
}
