//! The text that scores are written in.
//!
//! | Line | Example | One cell is |
//! |---|---|---|
//! | Chords | `Am F C G` | a bar; `m` marks a minor chord |
//! | Melody | `A4 - C#5 . Bb4 - - E5` | an eighth note, named by letter and octave |
//! | Riff | `1-.1 5.8. 1-.1 3.5.` | a sixteenth: the chord's root, third, fifth or octave |
//! | Drum | `x... x... x... x..x` | a sixteenth: `x` strikes |
//!
//! Everywhere but in chords, `-` holds the note before it, `.` rests and `|` separates bars.
//! A line shorter than its section repeats.

use super::voice::Tone;

/// A step is a sixteenth note.
pub(super) const STEPS_PER_BAR: usize = 16;

/// A line for a part that sits a section out.
pub(super) const TACET: &str = ".... .... .... ....";

pub(super) struct Score {
    pub(super) beats_per_minute: usize,
    pub(super) lead: Tone,
    pub(super) bass: Tone,
    /// Played in order, then again from the first.
    pub(super) sections: &'static [Section],
}

/// A passage with as many bars as it has chords.
pub(super) struct Section {
    pub(super) chords: &'static str,
    pub(super) melody: &'static str,
    pub(super) bass: &'static str,
    pub(super) arpeggio: &'static str,
    pub(super) kick: &'static str,
    pub(super) snare: &'static str,
    pub(super) hat: &'static str,
}

/// A note in a line, timed in steps from the start of its section.
pub(super) struct Mark {
    pub(super) symbol: &'static str,
    pub(super) step: usize,
    pub(super) steps: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Grid {
    /// Cells are words.
    Eighths,
    /// Cells are characters, and spaces only guide the eye.
    Sixteenths,
}

/// Reads a line, repeating it to fill `bar_count` bars.
pub(super) fn marks(line: &'static str, grid: Grid, bar_count: usize) -> Result<Vec<Mark>, String> {
    let written_bars = line.split('|').count();
    if !bar_count.is_multiple_of(written_bars) {
        return Err(format!("{written_bars} bars do not fill a section of {bar_count}: `{line}`"));
    }
    let mut marks: Vec<Mark> = Vec::new();
    let mut step = 0;
    for bar in line.split('|').cycle().take(bar_count) {
        let (cells, steps): (Vec<_>, _) = match grid {
            Grid::Eighths => (bar.split_whitespace().collect(), 2),
            Grid::Sixteenths => (bar.matches(|cell: char| !cell.is_whitespace()).collect(), 1),
        };
        if cells.len() * steps != STEPS_PER_BAR {
            return Err(format!("the bar `{}` has the wrong length", bar.trim()));
        }
        for symbol in cells {
            match (symbol, marks.last_mut()) {
                (".", _) => {}
                ("-", Some(held)) if held.step + held.steps == step => held.steps += steps,
                ("-", _) => return Err(format!("nothing to hold in `{}`", bar.trim())),
                _ => marks.push(Mark { symbol, step, steps }),
            }
            step += steps;
        }
    }
    Ok(marks)
}

/// The MIDI number of a note such as `F#4`.
pub(super) fn note_number(symbol: &str) -> Result<i32, String> {
    pitch_class(symbol)
        .and_then(|(class, octave)| Some(class + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1)))
        .ok_or_else(|| format!("`{symbol}` is not a note"))
}

pub(super) struct Chord {
    /// Semitones above C.
    root: i32,
    /// Semitones above the root.
    third: i32,
}

impl Chord {
    pub(super) fn parse(symbol: &str) -> Result<Self, String> {
        match pitch_class(symbol) {
            Some((root, "")) => Ok(Self { root, third: 4 }),
            Some((root, "m")) => Ok(Self { root, third: 3 }),
            _ => Err(format!("`{symbol}` is not a chord")),
        }
    }

    /// The MIDI number of a riff's cell, with the root in the octave that starts at `lowest`.
    pub(super) fn note_number(&self, degree: &str, lowest: i32) -> Result<i32, String> {
        let root = lowest + (self.root - lowest).rem_euclid(12);
        match degree {
            "1" => Ok(root),
            "3" => Ok(root + self.third),
            "5" => Ok(root + 7),
            "8" => Ok(root + 12),
            _ => Err(format!("`{degree}` is not a degree of a chord")),
        }
    }
}

/// Reads a letter and its sharp or flat as semitones above C, and returns the text after them.
fn pitch_class(symbol: &str) -> Option<(i32, &str)> {
    let (letter, rest) = symbol.split_at_checked(1)?;
    let natural = [0, 2, 4, 5, 7, 9, 11]["CDEFGAB".find(letter)?];
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}
