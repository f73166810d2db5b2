use std::collections::BTreeSet;

use super::super::notation::{Chord, Grid, STEPS_PER_BAR, marks, note_number};
use super::super::song::Song;
use super::super::tracks::SCORES;

#[test]
fn every_score_parses_and_has_two_themes_and_its_own_tempo() {
    for score in SCORES {
        let song = Song::arrange(score).unwrap();
        assert!(song.length >= 16 * STEPS_PER_BAR * song.frames_per_step);
        assert!(score.sections.iter().any(|section| section.melody != score.sections[0].melody));
    }
    assert_eq!(BTreeSet::from(SCORES.map(|score| score.beats_per_minute)).len(), SCORES.len());
}

#[test]
fn a_hold_lengthens_a_note_across_the_bar_line() {
    let marks = marks("A4 - . . . . . C5 | - - . . . . . .", Grid::Eighths, 2).unwrap();
    let timings: Vec<_> = marks.iter().map(|mark| (mark.symbol, mark.step, mark.steps)).collect();
    assert_eq!(timings, [("A4", 0, 4), ("C5", 14, 6)]);
}

#[test]
fn names_become_midi_numbers() {
    assert_eq!(
        ["A4", "C#5", "Bb3", "Cb4"].map(|name| note_number(name).unwrap()),
        [69, 73, 58, 59]
    );
    let chord = Chord::parse("Gm").unwrap();
    let degrees = ["1", "3", "5", "8"].map(|degree| chord.note_number(degree, 33).unwrap());
    assert_eq!(degrees, [43, 46, 50, 55]);
}

#[test]
fn mistakes_are_refused() {
    let short_bar = "A4 - - - - - -";
    let long_bar = "A4 - - - - - - - -";
    let held_rest = "A4 . - - - - - -";
    let three_bars_in_four = "A4 - - - - - - - | - - - - - - - - | - - - - - - - -";
    for line in [short_bar, long_bar, held_rest, three_bars_in_four] {
        assert!(marks(line, Grid::Eighths, 4).is_err(), "{line}");
    }
    assert!(marks("x... x... x... x..", Grid::Sixteenths, 1).is_err());
    assert!(note_number("H4").is_err());
    assert!(note_number("A").is_err());
    assert!(Chord::parse("Am7").is_err());
}
