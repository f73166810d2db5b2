//! Stages and patterns: the files under `assets/`, read and checked once.

mod error;
mod files;
mod kinds;
mod load;
mod motion;
mod number;
mod stage;

#[cfg(test)]
pub(crate) use self::files::embedded_files;
pub(crate) use self::{
    error::ContentError,
    files::{Files, MAX_CONTENT_BYTES},
    kinds::{Behaviour, BossKind, EnemyKind},
    load::Content,
    motion::Path,
    stage::{Attack, Fight, Stage, Wave},
};
