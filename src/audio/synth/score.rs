//! Reads a `.song` file.

use std::collections::BTreeMap;

use super::echo::LONGEST_ECHO;
use super::harmony::{self, Chord};
use super::pattern::{self, MOST_BARS, Notation, Pattern};
use super::sequencer::LAYERS;
use super::song::{Part, Section, Song};
use super::sounds::Sounds;
use super::text::{Error, Parsed, Source, number, setting, whole};

const MOST_PARTS: usize = 64;

pub(super) fn parse(source: Source, sounds: &Sounds) -> Result<Song, Error> {
    let mut reader = Reader { song: Song::default(), progressions: BTreeMap::new(), sounds };
    source.read(|words| reader.take(words))?;
    if reader.song.sections.is_empty() {
        return Err(source.error(source.text.lines().count().max(1), "there is no `play` line"));
    }
    Ok(reader.song)
}

struct Reader<'a> {
    song: Song,
    /// Each named progression has a chord for every step.
    progressions: BTreeMap<&'a str, Vec<Option<Chord>>>,
    sounds: &'a Sounds<'a>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, words: &[&'a str]) -> Parsed<()> {
        let has_begun = self.song.steps_per_bar > 0;
        match *words {
            ["song", ref settings @ ..] if !has_begun => self.begin(settings),
            _ if !has_begun => Err("the file must begin with a `song` line".into()),
            ["part", name, sound, ref settings @ ..] => self.part(name, sound, settings),
            ["chords", name, ref bars @ ..] => self.chords(name, bars),
            ["tune", name, ref bars @ ..] => self.pattern(Notation::Tune, name, bars),
            ["grid", name, ref bars @ ..] => self.pattern(Notation::Grid, name, bars),
            ["play", chords, ref entries @ ..] => self.play(chords, entries),
            _ => Err("expected `part`, `chords`, `tune`, `grid` or `play`, with a name".into()),
        }
    }

    fn begin(&mut self, settings: &[&str]) -> Parsed<()> {
        let song = &mut self.song;
        (song.tempo, song.steps_per_beat, song.steps_per_bar) = (120.0, 4, 16);
        (song.echo, song.room) = (3.0, 1.5);
        for word in settings {
            match setting(word)? {
                ("tempo", value) => song.tempo = number(value, 30.0..=300.0)?,
                ("beat", value) => song.steps_per_beat = whole(value, 1..=12)? as usize,
                ("bar", value) => song.steps_per_bar = whole(value, 2..=48)? as usize,
                ("swing", value) => song.swing = number(value, 0.0..=0.5)?,
                ("echo", value) => song.echo = number(value, 1.0..=16.0)?,
                ("room", value) => song.room = number(value, 0.2..=8.0)?,
                (key, _) => return Err(format!("a song has no setting `{key}`")),
            }
        }
        if f64::from(song.echo) * song.frames_per_step() >= LONGEST_ECHO as f64 {
            return Err("the echo is too long: the most is 1.48 seconds".into());
        }
        Ok(())
    }

    fn part(&mut self, name: &str, sound: &str, settings: &[&str]) -> Parsed<()> {
        if !self.song.sections.is_empty() {
            return Err("parts come before the first `play` line".into());
        }
        if self.song.parts.len() == MOST_PARTS {
            return Err(format!("the song is over the limit of {MOST_PARTS} parts"));
        }
        refuse_twice(name, self.find_part(name).is_ok())?;
        let sound = self.sounds.get(sound)?.clone();
        let mut part = Part { name: name.into(), sound, low: 55, hold: 0.92, ..Part::default() };
        for word in settings {
            match setting(word)? {
                ("layer", value) => part.layer = whole(value, 0..=LAYERS as i32 - 1)? as usize,
                ("low", value) => part.low = harmony::note(value)?,
                ("shift", value) => part.shift = whole(value, -36..=36)?,
                ("late", value) => part.late = whole(value, 0..=16)? as usize,
                ("early", value) => part.early = whole(value, 0..=16)? as usize,
                ("hold", value) => part.hold = number(value, 0.1..=4.0)?,
                ("spread", value) => part.spread = number(value, -1.0..=1.0)?,
                (key @ ("doubles" | "under"), names) => {
                    let parts = names.split(',').map(|name| self.find_part(name));
                    (part.follows, part.is_under) = (parts.collect::<Parsed<_>>()?, key == "under");
                }
                (key, value) => part.sound.iter_mut().try_for_each(|it| it.1.set(key, value))?,
            }
        }
        self.song.parts.push(part);
        Ok(())
    }

    fn chords(&mut self, name: &'a str, words: &[&str]) -> Parsed<()> {
        let (steps, mut chords) = (self.song.steps_per_bar, Vec::new());
        for (bar, number) in words.split(|&word| word == "|").zip(1..) {
            if !steps.is_multiple_of(bar.len()) {
                return Err(format!(
                    "bar {number}: {} chords do not divide {steps} steps",
                    bar.len()
                ));
            }
            for &word in bar {
                let chord = if word == "." { None } else { Some(Chord::parse(word)?) };
                chords.extend(std::iter::repeat_n(chord, steps / bar.len()));
            }
        }
        refuse_twice(name, self.progressions.insert(name, chords).is_some())
    }

    fn pattern(&mut self, notation: Notation, name: &str, words: &[&str]) -> Parsed<()> {
        let song = &mut self.song;
        refuse_twice(name, song.patterns.iter().any(|it| it.name == name))?;
        let bars = pattern::parse(notation, words, song.steps_per_bar as f32, &song.patterns)?;
        song.patterns.push(Pattern::new(name, bars));
        Ok(())
    }

    fn play(&mut self, chords: &str, words: &[&str]) -> Parsed<()> {
        let missing = || format!("there are no chords `{chords}` above this line");
        let chords = self.progressions.get(chords).ok_or_else(missing)?;
        let held = self.song.sections.last().map(|it| it.entries.clone());
        let entries = held.unwrap_or_else(|| vec![None; self.song.parts.len()]);
        let mut section = Section { first_bar: self.song.bars(), shift: 0, entries };
        for word in words {
            match setting(word)? {
                ("shift", value) => section.shift = whole(value, -12..=12)?,
                (name, value) => {
                    let part = self.find_part(name)?;
                    section.entries[part] = self.entry(&self.song.parts[part], value)?;
                }
            }
        }
        self.song.chords.extend(chords.iter().map(|it| it.map(|it| it.shifted(section.shift))));
        self.song.sections.push(section);
        if self.song.bars() > MOST_BARS {
            return Err(format!("the song is over the limit of {MOST_BARS} bars"));
        }
        Ok(())
    }

    /// Reads `name`, `name+12`, `name-12`, or `.` for a rest.
    fn entry(&self, part: &Part, word: &str) -> Parsed<Option<(usize, i32)>> {
        if word == "." {
            return Ok(None);
        }
        let (name, shift) = word.find(['+', '-']).map_or((word, "0"), |at| word.split_at(at));
        let pattern = pattern::find(&self.song.patterns, name)?;
        for &drum in &self.song.patterns[pattern].drums {
            if !part.sound.iter().any(|it| it.0 == drum) {
                let what = drum.map_or("notes".into(), |letter| format!("drum `{letter}`"));
                return Err(format!("part `{}` cannot play the {what} of `{name}`", part.name));
            }
        }
        Ok(Some((pattern, whole(shift, -36..=36)?)))
    }

    fn find_part(&self, name: &str) -> Parsed<usize> {
        let index = self.song.parts.iter().position(|it| it.name == name);
        index.ok_or_else(|| format!("there is no part `{name}` above this line"))
    }
}

fn refuse_twice(name: &str, is_taken: bool) -> Parsed<()> {
    if is_taken { Err(format!("`{name}` is defined twice")) } else { Ok(()) }
}
