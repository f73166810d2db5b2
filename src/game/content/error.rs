//! Why stages and patterns cannot be loaded.

use std::path::PathBuf;

use thiserror::Error;

use crate::pattern::PatternError;

#[derive(Debug, Error)]
pub(crate) enum ContentError {
    #[error("{file}:{line}: {cause}")]
    Stage { file: String, line: usize, cause: String },
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("there is no .ron file under stages/")]
    NoStages,
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
}
