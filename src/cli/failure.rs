//! Saying what went wrong.

use std::io;

use crate::platform::console::tell;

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

    /// Fails if a signal has stopped the command.
    pub fn if_cut_short(cut_short: bool) -> Result<(), Self> {
        let failure = || Self::message("it was cut short; the results are what had been finished");
        if cut_short { Err(failure()) } else { Ok(()) }
    }
}

pub(super) fn warn(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}
