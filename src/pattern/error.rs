//! What can go wrong with a pattern, when it is read and when it runs.

use std::{fmt, sync::Arc};

use thiserror::Error;

use super::limits::{MAX_BULLETS, MAX_CALL_DEPTH, MAX_LASERS, MAX_SCRIPTS, MAX_WORK_PER_SCRIPT};

/// A position as an editor shows it: both count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A mistake found while reading a pattern. It is shown as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct PatternError {
    pub(crate) file: Arc<str>,
    /// `None` where the trouble is with the file as a whole, such as its size.
    pub(crate) place: Option<Place>,
    pub(crate) cause: String,
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{}:{place}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// A limit that a running script hit. Making a `Fault` allocates nothing, because every script of a
/// runaway pattern may fault in the same tick.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{file}:{place}: {cause}")]
pub(crate) struct Fault {
    pub(crate) file: Arc<str>,
    pub(crate) place: Place,
    pub(crate) cause: FaultCause,
}

impl Fault {
    pub(crate) fn is_flood(&self) -> bool {
        matches!(self.cause, FaultCause::TooManyBullets | FaultCause::TooManyPieces)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum FaultCause {
    #[error(
        "references and repeats nest more than {MAX_CALL_DEPTH} deep; \
         an action that refers to itself for ever must do so as its last step"
    )]
    TooDeep,
    #[error(
        "more than {MAX_WORK_PER_SCRIPT} steps in one tick; \
         a repeat or a recursion needs a <wait> of 1 or more"
    )]
    ScriptOverworked,
    #[error(
        "all scripts together take too many steps in one tick; do bullets multiply without end?"
    )]
    TickOverworked,
    #[error("more than {MAX_SCRIPTS} bullets have actions; do bullets multiply without end?")]
    TooManyScripts,
    #[error(
        "more than {MAX_BULLETS} bullets at once; does a repeat lack a <wait>, or do bullets stand still?"
    )]
    TooManyBullets,
    #[error(
        "more than {MAX_BULLETS} bullets at once, with the pieces that beams are made of; \
         fire fewer lasers, or lower `lasts`"
    )]
    TooManyPieces,
    #[error("more than {MAX_LASERS} lasers at once; does a repeat lack a <wait>?")]
    TooManyLasers,
}
