//! Reads patterns: tunes of named notes, and grids that follow the chords or strike drums.

use std::collections::BTreeSet;

use super::harmony;
use super::text::{Parsed, number, whole};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Note(i32),
    /// See [`harmony::Chord::rung`].
    Rung(i32),
    Added,
    Chord,
    Drum(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub(super) key: Key,
    /// Steps from the start of the bar. The end of a tied note lies in a later bar.
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) strength: f32,
}

pub(super) struct Pattern {
    pub(super) name: String,
    /// Never empty.
    pub(super) bars: Vec<Vec<Stroke>>,
    /// The letters of the drums that the pattern strikes. It holds `None` too if it has notes.
    pub(super) drums: BTreeSet<Option<char>>,
}

impl Pattern {
    pub(super) fn new(name: &str, bars: Vec<Vec<Stroke>>) -> Self {
        let drum = |it: &Stroke| if let Key::Drum(letter) = it.key { Some(letter) } else { None };
        Self { name: name.into(), drums: bars.iter().flatten().map(drum).collect(), bars }
    }
}

/// The most bars in a song as it is played, and also in its tunes and grids together.
pub(super) const MOST_BARS: usize = 2_000;

#[derive(Clone, Copy)]
pub(super) enum Notation {
    Tune,
    Grid,
}

/// The strength of a drum written as a small letter.
const SOFT: f32 = 0.5;

/// Forgives the rounding in bars that are divided by three.
const TOLERANCE: f32 = 0.01;

pub(super) fn find(patterns: &[Pattern], name: &str) -> Parsed<usize> {
    let index = patterns.iter().position(|it| it.name == name);
    index.ok_or_else(|| format!("there is no tune or grid `{name}` above this line"))
}

/// `steps` is the length of a bar.
pub(super) fn parse(
    notation: Notation,
    words: &[&str],
    steps: f32,
    earlier: &[Pattern],
) -> Parsed<Vec<Vec<Stroke>>> {
    let mut writer = Writer { bars: Vec::new(), steps, at: 0.0, length: 4.0 };
    let room = MOST_BARS - earlier.iter().map(|it| it.bars.len()).sum::<usize>();
    for (index, bar) in words.split(|&word| word == "|").enumerate() {
        let written = match (bar, notation) {
            ([], _) => Err("it is empty".into()),
            ([quote], _) if quote.starts_with('@') => writer.quote(&quote[1..], earlier),
            (_, Notation::Tune) => writer.tune_bar(bar),
            (_, Notation::Grid) => writer.grid_bar(&bar.concat()),
        };
        written.map_err(|cause| format!("bar {}: {cause}", index + 1))?;
        if writer.bars.len() > room {
            return Err(format!(
                "the tunes and grids are over the limit of {MOST_BARS} bars in all"
            ));
        }
    }
    Ok(writer.bars)
}

struct Writer {
    bars: Vec<Vec<Stroke>>,
    steps: f32,
    /// Steps written in the last bar.
    at: f32,
    /// The length of the next stroke, in steps.
    length: f32,
}

impl Writer {
    fn tune_bar(&mut self, words: &[&str]) -> Parsed<()> {
        self.open_bar();
        for word in words {
            let (name, length) =
                word.split_once(':').map_or((*word, None), |it| (it.0, Some(it.1)));
            if let Some(length) = length {
                self.length = number(length, 0.25..=64.0)?;
            }
            match name {
                "." => {}
                "-" => self.tie()?,
                _ => self.strike(Key::Note(harmony::note(name)?), 1.0),
            }
            self.at += self.length;
        }
        if (self.at - self.steps).abs() > TOLERANCE {
            return Err(format!("it has {} steps, not {}", self.at, self.steps));
        }
        Ok(())
    }

    fn grid_bar(&mut self, cells: &str) -> Parsed<()> {
        let (count, steps) = (cells.chars().count(), self.steps as usize);
        // Any count could be spread over the bar, but other counts are likely to be typing slips.
        if !(3 * steps).is_multiple_of(count) && count != 2 * steps {
            return Err(format!("its {count} cells do not divide {steps} steps"));
        }
        self.open_bar();
        self.length = self.steps / count as f32;
        for cell in cells.chars() {
            match cell {
                '.' => {}
                '-' => self.tie()?,
                '*' => self.strike(Key::Chord, 1.0),
                '+' => self.strike(Key::Added, 1.0),
                '0'..='9' => self.strike(Key::Rung(cell as i32 - '0' as i32), 1.0),
                'a'..='z' => self.strike(Key::Drum(cell), SOFT),
                'A'..='Z' => self.strike(Key::Drum(cell.to_ascii_lowercase()), 1.0),
                _ => return Err(format!("`{cell}` means nothing in a grid")),
            }
            self.at += self.length;
        }
        Ok(())
    }

    /// `name:6` is six bars of an earlier pattern, which repeats if it is shorter.
    fn quote(&mut self, quote: &str, earlier: &[Pattern]) -> Parsed<()> {
        let (name, count) = quote.split_once(':').ok_or("a quotation is written @name:bars")?;
        let (pattern, count) = (&earlier[find(earlier, name)?], whole(count, 1..=64)? as usize);
        for (bar, bars_left) in pattern.bars.iter().cycle().zip((1..=count).rev()) {
            let limit = bars_left as f32 * self.steps;
            self.bars.push(bar.iter().map(|it| Stroke { end: it.end.min(limit), ..*it }).collect());
        }
        Ok(())
    }

    fn open_bar(&mut self) {
        self.bars.push(Vec::new());
        self.at = 0.0;
    }

    fn strike(&mut self, key: Key, strength: f32) {
        let (bar, start) = (self.bars.len() - 1, self.at);
        self.bars[bar].push(Stroke { key, start, end: start + self.length, strength });
    }

    fn tie(&mut self) -> Parsed<()> {
        let bars = self.bars.iter_mut().rev().enumerate();
        let mut last_strokes = bars.filter_map(|(back, bar)| Some((back, bar.last_mut()?)));
        match last_strokes.next() {
            Some((back, last)) if last.end + TOLERANCE > back as f32 * self.steps + self.at => {
                last.end += self.length;
                Ok(())
            }
            _ => Err("`-` has no note to hold".into()),
        }
    }
}
