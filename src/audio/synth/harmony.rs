//! Notes and chords. A note is a MIDI number: semitones, with middle C (`c4`) at 60.

use super::text::Parsed;

pub(super) fn hertz(note: i32) -> f32 {
    440.0 * libm::exp2f((note - 69) as f32 / 12.0)
}

pub(super) fn nearest_note(hertz: f32) -> i32 {
    69 + (12.0 * libm::log2f(hertz / 440.0)).round() as i32
}

/// Reads a name such as `c4`, `f#5` or `bb3`.
pub(super) fn note(word: &str) -> Parsed<i32> {
    let read = || {
        let (class, octave) = pitch_class(word, "c d ef g a b")?;
        let octave: i32 = octave.parse().ok().filter(|it| (0..=8).contains(it))?;
        Some(class + 12 * (octave + 1))
    };
    read().ok_or_else(|| format!("`{word}` is not a note such as c4, f#5 or bb3"))
}

/// Semitones above C, and the rest of the word. `letters` is the octave, a semitone a character.
fn pitch_class<'a>(word: &'a str, letters: &str) -> Option<(i32, &'a str)> {
    let class = letters.find(word.chars().next()?)? as i32;
    Some(match word.as_bytes().get(1) {
        Some(b'#') => (class + 1, &word[2..]),
        Some(b'b') => (class - 1, &word[2..]),
        _ => (class, &word[1..]),
    })
}

/// A chord's suffix, and the semitones from its root to its third, its fifth and its added note.
const QUALITIES: [(&str, [i32; 3]); 11] = [
    ("", [4, 7, 12]),
    ("m", [3, 7, 12]),
    ("7", [4, 7, 10]),
    ("m7", [3, 7, 10]),
    ("maj7", [4, 7, 11]),
    ("6", [4, 7, 9]),
    ("add9", [4, 7, 14]),
    ("sus2", [2, 7, 12]),
    ("sus4", [5, 7, 12]),
    ("dim", [3, 6, 12]),
    ("m7b5", [3, 6, 10]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord {
    /// Semitones above C.
    root: i32,
    /// Semitones above the root. A plain triad's added note is its octave.
    third: i32,
    fifth: i32,
    added: i32,
}

impl Chord {
    pub(super) const D_MAJOR: Self = Self { root: 2, third: 4, fifth: 7, added: 12 };

    pub(super) fn parse(word: &str) -> Parsed<Self> {
        let read = || {
            let (root, suffix) = pitch_class(word, "C D EF G A B")?;
            let [third, fifth, added] = QUALITIES.iter().find(|it| it.0 == suffix)?.1;
            Some(Self { root, third, fifth, added }.shifted(0))
        };
        read().ok_or_else(|| format!("`{word}` is not a chord such as C, F#m or Bbmaj7"))
    }

    pub(super) fn shifted(self, semitones: i32) -> Self {
        Self { root: (self.root + semitones).rem_euclid(12), ..self }
    }

    /// The lowest root that is not below `low`.
    pub(super) fn root(self, low: i32) -> i32 {
        low + (self.root - low).rem_euclid(12)
    }

    pub(super) fn added(self, low: i32) -> i32 {
        self.root(low) + self.added
    }

    /// Climbs the triad: 1 is the root, 2 the third, 3 the fifth, 4 the octave, and so on.
    pub(super) fn rung(self, low: i32, rung: i32) -> i32 {
        let interval = [0, self.third, self.fifth][(rung - 1).rem_euclid(3) as usize];
        self.root(low) + interval + 12 * (rung - 1).div_euclid(3)
    }

    /// Three notes within the octave from `low`, so that each moves little from chord to chord.
    /// An added note takes the place of the root, which the bass has.
    pub(super) fn voicing(self, low: i32) -> [i32; 3] {
        [self.third, self.added, self.fifth].map(|it| low + (self.root + it - low).rem_euclid(12))
    }

    pub(super) fn triad_has(self, note: i32) -> bool {
        [0, self.third, self.fifth].contains(&(note - self.root).rem_euclid(12))
    }

    /// The note of the voicing that makes a third, a fourth, a fifth or a sixth under `note`.
    pub(super) fn under(self, note: i32) -> i32 {
        let candidates = [3, 4, 8, 9, 5, 7].map(|interval| note - interval);
        let classes = self.voicing(0);
        candidates.into_iter().find(|it| classes.contains(&it.rem_euclid(12))).unwrap_or(note - 12)
    }
}
