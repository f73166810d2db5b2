//! Saying what went wrong.

use std::io::{self, Write};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Message(String),
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn message(cause: impl ToString) -> Self {
        Self::Message(cause.to_string())
    }
}

/// Like `eprintln!`, which would panic on a closed pipe.
pub(super) fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn warn(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}
