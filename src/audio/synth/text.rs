//! A file cut into statements, and errors that say where they are.

use std::{fmt::Display, ops::RangeInclusive, path::Path};

/// It is shown as `file:line: cause`, with no line if the trouble is with the file as a whole.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Error(String);

impl Error {
    pub(super) fn of_file(file: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", file.display()))
    }
}

/// A value, or the cause of an [`Error`] that does not know its place yet.
pub(super) type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) file: &'a Path,
    pub(super) text: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn error(self, line: usize, cause: impl Display) -> Error {
        Error(format!("{}:{line}: {cause}", self.file.display()))
    }

    /// Hands over the words of each statement: a line, and the indented lines under it.
    pub(super) fn read(self, mut take: impl FnMut(&[&'a str]) -> Parsed<()>) -> Result<(), Error> {
        // Only at the start of a word does `#` start a comment, because it is also the sharp sign.
        let words_of =
            |line: &'a str| line.split_whitespace().take_while(|it| !it.starts_with('#'));
        let has_words = |&(line, _): &(&'a str, usize)| words_of(line).next().is_some();
        let mut lines = self.text.lines().zip(1..).filter(has_words).peekable();
        while let Some((line, number)) = lines.next() {
            let mut words: Vec<_> = words_of(line).collect();
            while let Some((more, _)) = lines.next_if(|it| it.0.starts_with(char::is_whitespace)) {
                words.extend(words_of(more));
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
