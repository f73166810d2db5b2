//! "Thrashing", for the bosses: F minor, fast and cornered.

use super::super::instruments::{NEON_LEAD, PLUCKED_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 172,
    lead: NEON_LEAD,
    bass: PLUCKED_BASS,
    sections: &[A, B, Section { arpeggio: TACET, ..A }, B],
};

const A: Section = Section {
    chords: "Fm Fm Db C Fm Fm Gb C",
    melody: "F5  .   F5  C5  F5  G5  Ab5 -   | G5  F5  -   E5  F5  -   C5  -   |
             Db5 .   Db5 Ab4 Db5 F5  Ab5 -   | G5  -   E5  -   C5  Db5 C5  .   |
             F5  .   F5  C5  F5  Ab5 C6  -   | Db6 C6  -   Bb5 Ab5 -   F5  -   |
             Gb5 -   Bb5 -   Db6 -   Bb5 Gb5 | G5  -   -   E5  -   -   C5  -",
    bass: "1181 1811 1181 1858",
    arpeggio: "8.58 .58. 8.58 .535",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... ..x. xxxx",
    hat: "x.x. x.x. x.x. x.x.",
};

const B: Section = Section {
    chords: "Bbm Fm Db C Bbm Fm Gb C",
    melody: "Db6 -   -   Bb5 -   -   F5  -   | Ab5 -   -   C6  -   -   F5  -   |
             F5  Ab5 Db6 -   C6  -   Ab5 -   | G5  -   -   -   E5  F5  G5  C6  |
             Db6 -   -   Bb5 -   -   Db6 Eb6 | F6  -   -   C6  -   -   Ab5 -   |
             Bb5 -   Db6 -   Bb5 Gb5 Db5 -   | C5  E5  G5  Bb5 C6  -   -   .",
    bass: "1-81 -81- 1-81 -858",
    arpeggio: "8531 8531 8531 3585",
    kick: "x... x..x x... x.x.",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x.x. x.xx xxxx",
    hat: "xxxx xxxx xxxx xxxx",
};
