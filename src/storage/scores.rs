//! `scores.toml`: the best runs of the campaign and of Thrash, on each difficulty.

use std::{cmp::Reverse, path::Path};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{
    Notices,
    toml_file::{self, Found},
};
use crate::game::{Course, Difficulty};

const FILE: &str = "scores.toml";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub course: Course,
    pub difficulty: Difficulty,
    pub points: u64,
    pub ticks: u32,
    pub cleared: bool,
    /// In seconds since 1970.
    pub played_at: i64,
    /// The name of a file in the replays folder.
    pub replay: String,
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Scores {
    /// Highest first.
    all: Vec<Score>,
}

#[derive(Serialize)]
struct Contents<'a> {
    /// A file that is cut short, or has one digit changed, is often still valid TOML.
    checksum: u32,
    score: &'a [Score],
}

impl Scores {
    const KEPT_PER_TABLE: usize = 100;

    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        let mut scores = Self::default();
        scores.merge_with_file(folder, None, notices);
        scores
    }

    pub(super) fn add(&mut self, score: Score, folder: &Path, notices: &mut Notices) {
        self.merge_with_file(folder, Some(score), notices);
    }

    pub fn table(&self, course: Course, difficulty: Difficulty) -> impl Iterator<Item = &Score> {
        self.all.iter().filter(move |it| (it.course, it.difficulty) == (course, difficulty))
    }

    fn merge_with_file(&mut self, folder: &Path, new: Option<Score>, notices: &mut Notices) {
        let path = folder.join(FILE);
        let _lock = (new.is_some() || path.exists()).then(|| toml_file::lock(folder));
        let found = toml_file::read(&path, notices);
        let mut may_write = matches!(found, Found::Current(_));
        let (stored, is_whole) = salvage(found.into_table());
        let is_damaged = may_write && !is_whole && path.exists();
        if is_damaged {
            let aside = toml_file::copy_aside(&path);
            may_write = aside.is_some();
            let fate = toml_file::fate(&aside);
            let (path, count) = (path.display(), stored.len());
            notices.add(format!("{path} is damaged; {count} scores could be read. {fate}"));
        }
        let must_write = is_damaged || new.is_some();
        self.merge(stored.into_iter().chain(new));
        if may_write && must_write {
            let contents = Contents { checksum: checksum(&self.all), score: &self.all };
            toml_file::write(&path, &contents, notices);
        }
    }

    fn merge(&mut self, more: impl Iterator<Item = Score>) {
        let mut candidates: Vec<_> = self.all.drain(..).chain(more).collect();
        candidates.sort_by_key(|it| Reverse(it.points));
        for it in candidates.into_iter().filter(|it| it.course.is_ranked()) {
            // A run is offered again when it is given up, or quit, after its last life.
            let is_same = |other: &Score| (&other.replay, other.ticks) == (&it.replay, it.ticks);
            let is_full = self.table(it.course, it.difficulty).count() == Self::KEPT_PER_TABLE;
            if !is_full && !self.all.iter().any(is_same) {
                self.all.push(it);
            }
        }
    }
}

/// Every score that can be read, and whether they are just those that were written.
fn salvage(mut table: Table) -> (Vec<Score>, bool) {
    let entries =
        if let Some(Value::Array(all)) = table.remove("score") { all } else { Vec::new() };
    let scores: Vec<Score> = entries.into_iter().filter_map(|it| it.try_into().ok()).collect();
    let is_whole = table.get("checksum") == Some(&Value::from(checksum(&scores)));
    (scores, is_whole)
}

/// Of the values, so that it is the same however an editor saves the file.
fn checksum(scores: &[Score]) -> u32 {
    crc32fast::hash(&serde_json::to_vec(scores).unwrap_or_default())
}
