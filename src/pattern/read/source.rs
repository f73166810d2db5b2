//! The text being read, and the means to point at a place in it.

use std::sync::Arc;

use crate::pattern::{
    error::{PatternError, Place},
    limits::MAX_WARNINGS,
};

/// A mistake at a byte offset, from a reader that does not know about lines.
#[derive(Debug)]
pub(super) struct Mistake {
    pub(super) offset: usize,
    pub(super) cause: String,
}

impl Mistake {
    pub(super) fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }
}

pub(in crate::pattern) struct Source<'text> {
    name: Arc<str>,
    pub(super) text: &'text str,
    /// The last offset located. Places are asked for in file order, so resuming from here keeps
    /// the total cost linear.
    cursor: (usize, Place),
    warnings: Vec<PatternError>,
}

impl<'text> Source<'text> {
    pub(in crate::pattern) fn new(name: &str, text: &'text str) -> Self {
        Self { name: name.into(), text, cursor: (0, Place::START), warnings: Vec::new() }
    }

    pub(super) fn place(&mut self, offset: usize) -> Place {
        let (from, mut place) =
            if self.cursor.0 <= offset { self.cursor } else { (0, Place::START) };
        let bytes = self.text.as_bytes();
        for index in from..offset.min(bytes.len()) {
            match bytes[index] {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => place = Place { line: place.line + 1, column: 1 },
                _ => place.column += u32::from(self.text.is_char_boundary(index)),
            }
        }
        self.cursor = (offset, place);
        place
    }

    pub(in crate::pattern) fn error(&self, place: Place, cause: impl Into<String>) -> PatternError {
        PatternError { file: self.name.clone(), place: Some(place), cause: cause.into() }
    }

    pub(super) fn locate(&mut self, mistake: Mistake) -> PatternError {
        let place = self.place(mistake.offset);
        self.error(place, mistake.cause)
    }

    pub(in crate::pattern) fn has_room_for_warnings(&self) -> bool {
        self.warnings.len() < MAX_WARNINGS
    }

    pub(in crate::pattern) fn warn(&mut self, warning: PatternError) {
        if self.has_room_for_warnings() {
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_of(&mut self, mistake: Mistake) {
        if self.has_room_for_warnings() {
            let warning = self.locate(mistake);
            self.warn(warning);
        }
    }

    pub(in crate::pattern) fn into_warnings(mut self) -> Vec<PatternError> {
        self.warnings.sort_by_key(|warning| warning.place.map(|at| (at.line, at.column)));
        self.warnings
    }
}
