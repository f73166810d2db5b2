//! "Cold Start", the title theme: A minor, wide and expectant.

use super::super::instruments::{GLASS_LEAD, ROUND_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 108,
    lead: GLASS_LEAD,
    bass: ROUND_BASS,
    sections: &[Section { snare: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "Am F C G Am F Dm E",
    melody: "E5  -   -   A5  -   B5  C6  -   | A5  -   -   -   -   G5  F5  -   |
             E5  -   -   G5  -   C6  D6  -   | B5  -   -   -   -   -   .   .   |
             E5  -   -   A5  -   B5  C6  -   | E6  -   -   C6  -   -   A5  -   |
             F5  -   A5  -   D6  -   C6  -   | B5  -   -   -   G#5 -   -   -",
    bass: "1--- --1- 1--- 5-8-",
    arpeggio: "1.5. 8.5. 3.5. 8.5.",
    kick: "x... .... x.x. ....",
    snare: ".... x... .... x...",
    hat: "..x. ..x. ..x. ..x.",
};

const B: Section = Section {
    chords: "F G Em Am Dm G C E",
    melody: "C6  -   A5  C6  -   F6  E6  -   | D6  -   -   B5  -   -   G5  -   |
             B5  -   G5  B5  -   E6  D6  -   | C6  -   -   A5  -   -   E5  -   |
             F5  G5  A5  -   D6  -   A5  -   | G5  A5  B5  -   D6  -   F6  -   |
             E6  -   -   -   D6  -   C6  -   | B5  -   -   -   -   -   .   .",
    bass: "1-1- 8-1- 1-1- 8-5-",
    arpeggio: "1358 5358 1358 5853",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... ..x. x.xx",
    hat: "x.x. x.x. x.x. x.x.",
};
