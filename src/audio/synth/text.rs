//! The embedded files, cut into statements, and errors that say where they are.

use std::ops::RangeInclusive;

use include_dir::{Dir, include_dir};

pub(super) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/music");

#[derive(Debug, thiserror::Error)]
#[error("assets/music/{file}:{line}: {cause}")]
pub(super) struct Error {
    file: String,
    line: usize,
    cause: String,
}

/// A value, or the cause of an [`Error`] that does not know its place yet.
pub(super) type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) file: &'a str,
    pub(super) text: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn embedded(file: &'a str) -> Result<Self, Error> {
        let text = FILES.get_file(file).and_then(|it| it.contents_utf8());
        let missing = || Self { file, text: "" }.error(1, "the file is missing or not UTF-8");
        Ok(Self { file, text: text.ok_or_else(missing)? })
    }

    pub(super) fn error(self, line: usize, cause: impl Into<String>) -> Error {
        Error { file: self.file.into(), line, cause: cause.into() }
    }

    /// Hands over the words of each statement: a line, and the indented lines under it.
    pub(super) fn read(self, mut take: impl FnMut(&[&'a str]) -> Parsed<()>) -> Result<(), Error> {
        // A comment is a whole line, because `#` is also the sharp sign.
        let is_content = |line: &str| line.trim_start().chars().next().is_some_and(|it| it != '#');
        let mut lines = self.text.lines().zip(1..).filter(|it| is_content(it.0)).peekable();
        while let Some((line, number)) = lines.next() {
            let mut words: Vec<_> = line.split_whitespace().collect();
            while let Some((more, _)) = lines.next_if(|it| it.0.starts_with([' ', '\t'])) {
                words.extend(more.split_whitespace());
            }
            take(&words).map_err(|cause| self.error(number, cause))?;
        }
        Ok(())
    }
}

pub(super) fn setting(word: &str) -> Parsed<(&str, &str)> {
    word.split_once('=').ok_or_else(|| format!("`{word}` is not of the form name=value"))
}

pub(super) fn number(word: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
    let valid = word.parse().ok().filter(|it| range.contains(it));
    valid.ok_or_else(|| {
        format!("`{word}` is not a number from {} to {}", range.start(), range.end())
    })
}

pub(super) fn whole(word: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
    let (low, high) = (range.start(), range.end());
    let valid = word.parse().ok().filter(|it| range.contains(it));
    valid.ok_or_else(|| format!("`{word}` is not a whole number from {low} to {high}"))
}

/// Reads decibels, and returns the factor.
pub(super) fn level(word: &str) -> Parsed<f32> {
    Ok(libm::powf(10.0, number(word, -60.0..=20.0)? / 20.0))
}
