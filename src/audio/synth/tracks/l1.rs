//! "Hot Path", for L1: E major, quick and bright.

use super::super::instruments::{CHIP_LEAD, PLUCKED_BASS};
use super::super::notation::{Score, Section, TACET};

pub(super) const SCORE: Score = Score {
    beats_per_minute: 152,
    lead: CHIP_LEAD,
    bass: PLUCKED_BASS,
    sections: &[Section { arpeggio: TACET, ..A }, A, B],
};

const A: Section = Section {
    chords: "E B C#m A E B A B",
    melody: "B4  E5  -   F#5 G#5 -   B5  -   | F#5 -   -   D#5 -   B4  D#5 F#5 |
             E5  G#5 -   A5  G#5 -   E5  -   | C#5 -   -   -   .   C#5 D#5 E5  |
             B4  E5  -   F#5 G#5 -   B5  -   | D#6 -   -   B5  -   F#5 G#5 B5  |
             C#6 -   B5  A5  -   E5  G#5 A5  | F#5 -   -   -   -   -   .   .",
    bass: "1-8- 1-8- 1-8- 1-85",
    arpeggio: "1.58 .58. 1.58 .53.",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... .... x.xx",
    hat: "..x. ..x. ..x. ..x.",
};

const B: Section = Section {
    chords: "A B G#m C#m F#m B E E",
    melody: "C#6 -   -   A5  -   -   E5  A5  | B5  -   -   F#5 -   -   B5  C#6 |
             D#6 -   B5  -   G#5 -   B5  D#6 | E6  -   -   C#6 -   -   G#5 -   |
             A5  -   C#6 -   F#5 G#5 A5  -   | B5  -   D#6 -   F#5 -   A5  -   |
             G#5 -   B5  -   E6  -   -   -   | -   -   .   B5  G#5 F#5 E5  .",
    bass: "1-.1 8-1- .11- 8-5-",
    arpeggio: "1358 1358 1358 8531",
    kick: "x... x... x... x...",
    snare: ".... x... .... x... | .... x... .... x... | .... x... .... x... | .... x... x.x. xxxx",
    hat: "x.xx x.xx x.xx x.xx",
};
