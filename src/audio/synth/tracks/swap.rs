//! "Page Fault", for Swap: B flat Phrygian, a slow march at the bottom of memory.

use super::super::instruments::{GROWLING_BASS, MURKY_LEAD};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 92,
    lead: MURKY_LEAD,
    bass: GROWLING_BASS,
    sections: &[Section { arpeggio: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "Bbm Cb Bbm Abm Bbm Gb Cb Bbm",
    melody: "F4  -   -   -   Db4 -   Bb3 -   | Cb4 -   -   -   Eb4 -   Gb4 -   |
             F4  -   -   Gb4 F4  -   Db4 -   | Eb4 -   -   -   -   -   .   .   |
             F4  -   -   -   Bb4 -   Cb5 Bb4 | Db5 -   -   -   Bb4 -   Gb4 -   |
             Eb4 -   Gb4 -   F4  Eb4 Cb4 -   | Bb3 -   -   -   -   -   .   .",
    bass: "1--- --1- 1--1 --5-",
    arpeggio: "8..5 ..3. .5.. 8.5.",
    kick: "x..x .... ..x. ....",
    snare: ".... .... x... .... | .... .... x... .... | .... .... x... .... | .... .... x... ..xx",
    hat: "x.x. x.x. x.x. x.x.",
};

const B: Section = Section {
    chords: "Ebm Bbm Cb Gb Ebm Abm Cb Cb",
    melody: "Bb4 -   -   Gb4 -   Bb4 Eb5 -   | Db5 -   -   -   Bb4 -   F4  -   |
             Gb4 -   -   Eb4 -   Gb4 Cb5 -   | Bb4 -   -   -   -   -   .   .   |
             Eb5 -   -   F5  Gb5 -   F5  Eb5 | Cb5 -   -   -   Ab4 -   Eb4 -   |
             Gb4 -   -   -   F4  -   Eb4 -   | Cb4 -   -   -   -   -   -   -",
    bass: "1-11 --1- 1-11 --8-",
    arpeggio: "1351 3513 8531 5313",
    kick: "x..x ..x. x..x ..x.",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... x.xx x.xx",
    hat: "x.xx x.xx x.xx x.xx",
};
