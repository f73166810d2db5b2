//! "Eviction", for L3: G minor, a steady gallop.

use super::super::instruments::{CHIP_LEAD, GROWLING_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 128,
    lead: CHIP_LEAD,
    bass: GROWLING_BASS,
    sections: &[Section { arpeggio: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "Gm Gm Eb F Gm Bb Cm D",
    melody: "G4  -   -   D5  -   C5  Bb4 C5  | D5  -   G5  -   F5  D5  -   .   |
             Eb5 -   -   Bb4 -   G4  Bb4 Eb5 | C5  -   -   -   A4  -   F4  -   |
             G4  -   -   D5  -   C5  Bb4 C5  | D5  -   F5  -   Bb5 -   A5  F5  |
             G5  -   -   Eb5 -   C5  D5  Eb5 | D5  -   -   -   F#4 -   A4  -",
    bass: "1.11 1.11 1.11 8.5.",
    arpeggio: "8.5. 3.5. 8.5. 3.1.",
    kick: "x... .... x.x. ....",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... .... xxx.",
    hat: "x.x. x.x. x.x. x.x.",
};

const B: Section = Section {
    chords: "Cm Gm Eb Bb Cm Gm Eb D",
    melody: "G5  -   -   -   -   F5  Eb5 F5  | D5  -   -   -   Bb4 -   D5  -   |
             Eb5 -   G5  -   Bb5 -   G5  -   | F5  -   -   -   -   -   D5  F5  |
             G5  -   -   -   C6  -   Bb5 A5  | Bb5 -   -   G5  -   -   D5  -   |
             Eb5 -   G5  -   Bb4 -   C5  Eb5 | D5  -   -   A4  -   -   F#4 -",
    bass: "1--1 --1- 8--5 --1-",
    arpeggio: "1531 5318 1531 5358",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... x..x x.xx",
    hat: "x.xx x.xx x.xx x.xx",
};
