//! Stages and patterns: the files under `assets/`, read and checked once.

mod files;
mod kinds;
mod load;
mod motion;
mod number;
mod stage;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

pub(crate) use self::{
    files::{Files, MAX_CONTENT_BYTES, embedded_files},
    kinds::{BossKind, EnemyKind},
    load::ContentError,
    motion::Path,
    stage::{Attack, Fight, Stage, Wave},
};
use crate::pattern::Pattern;

#[derive(Resource, Clone)]
pub(crate) struct Content {
    /// In the order of their file names. Never empty.
    pub stages: Vec<Stage>,
    /// Every pattern that a stage names.
    patterns: BTreeMap<String, Arc<Pattern>>,
    /// The files that it was made from, for a replay to carry.
    pub sources: Arc<Files>,
    /// Whether `--assets` changed anything. Such runs set no high score.
    pub is_custom: bool,
}

impl Default for Content {
    fn default() -> Self {
        Self::load(&embedded_files()).expect("the tests load the embedded files")
    }
}

impl Content {
    /// `name` must come from one of the stages.
    pub(super) fn pattern(&self, name: &str) -> Arc<Pattern> {
        self.patterns[name].clone()
    }
}
