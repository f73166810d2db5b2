//! "Prefetch", for L2: D Dorian, cool and syncopated.

use super::super::instruments::{NEON_LEAD, PLUCKED_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 140,
    lead: NEON_LEAD,
    bass: PLUCKED_BASS,
    sections: &[Section { arpeggio: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "Dm Dm G G F C G Am",
    melody: "D5  .   F5  A5  -   G5  F5  G5  | A5  -   -   D5  -   .   C5  D5  |
             B4  .   D5  G5  -   F5  E5  F5  | G5  -   -   B4  -   -   .   .   |
             C5  .   F5  A5  -   C6  -   A5  | G5  -   E5  -   C5  -   E5  G5  |
             B5  -   -   A5  G5  -   D5  -   | E5  -   -   -   -   .   C5  E5",
    bass: "1-.1 ..8. 1-.5 .85.",
    arpeggio: "..58 ..53 ..58 .853",
    kick: "x... ..x. ..x. ....",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x..x .x.. x.x.",
    hat: "x.x. x.xx x.x. x.xx",
};

const B: Section = Section {
    chords: "F G Am Am F G Em Am",
    melody: "A5  -   -   -   C6  -   A5  C6  | D6  -   -   B5  -   -   G5  -   |
             E5  A5  -   B5  C6  -   B5  A5  | E5  -   -   -   -   .   E5  G5  |
             A5  -   -   -   C6  -   D6  E6  | D6  -   -   B5  -   -   D6  -   |
             B5  -   G5  -   E5  -   G5  B5  | A5  -   -   -   G5  E5  C5  .",
    bass: "1-1- 8-.1 .11- 8-5-",
    arpeggio: "1585 3585 1585 3853",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... ..xx x.xx",
    hat: "xxxx xxxx xxxx xxxx",
};
