//! "Refresh Cycle", for DRAM: C sharp minor, heavy and mechanical.

use super::super::instruments::{HOLLOW_LEAD, PLUCKED_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 114,
    lead: HOLLOW_LEAD,
    bass: PLUCKED_BASS,
    sections: &[Section { arpeggio: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "C#m C#m A G# C#m C#m D G#",
    melody: "C#4 .   C#4 G#4 -   -   A4  G#4 | E4  -   -   D#4 C#4 -   -   .   |
             C#4 .   E4  A4  -   -   B4  A4  | G#4 -   -   -   D#4 -   -   .   |
             C#4 .   C#4 G#4 -   -   C#5 D#5 | E5  -   -   D#5 C#5 -   G#4 -   |
             A4  -   -   F#4 -   -   D4  -   | D#4 -   -   -   B#3 -   -   -",
    bass: "1181 1-11 81.1 1-51",
    arpeggio: "..8. .5.. 8..5 ..3.",
    kick: "x..x ..x. ..x. ....",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... .x.. x..x",
    hat: "..x. ..x. ..x. ..x.",
};

const B: Section = Section {
    chords: "F#m C#m D A F#m C#m D G#",
    melody: "C#5 -   -   -   A4  -   F#4 A4  | G#4 -   -   -   -   -   E4  G#4 |
             A4  -   D5  -   -   C#5 A4  F#4 | E4  -   -   -   -   -   .   .   |
             C#5 -   -   -   F#5 -   E5  D5  | E5  -   -   C#5 -   -   G#4 -   |
             F#4 -   A4  -   D5  -   C#5 A4  | G#4 -   -   -   -   -   .   .",
    bass: "1-11 8-11 1-11 8151",
    arpeggio: "1.13 5.53 8.85 3.31",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... x.x. x.xx",
    hat: "xxxx xxxx xxxx xxxx",
};
