//! `scores.toml`: the best runs of the campaign and of Thrash, on each difficulty.

use std::{cmp::Reverse, fs::File, path::Path};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Notices, files};
use crate::game::{Course, Difficulty, Run};

const FILE: &str = "scores.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub course: Course,
    pub difficulty: Difficulty,
    pub points: u64,
    pub ticks: u32,
    pub cleared: bool,
    pub seed: u32,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scores {
    /// Highest first.
    #[serde(default, rename = "score")]
    all: Vec<Score>,
}

impl Scores {
    const KEPT_PER_TABLE: usize = 5;

    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        let path = folder.join(FILE);
        files::read(&path, notices).try_into().unwrap_or_else(|error: toml::de::Error| {
            let aside = files::keep_aside(&path, |from, to| std::fs::copy(from, to).map(drop));
            let kept =
                aside.map_or(String::new(), |it| format!(" It is kept as {}.", it.display()));
            notices.add(format!("{} cannot be read: {}.{kept}", path.display(), error.message()));
            Self::default()
        })
    }

    pub fn table(&self, course: Course, difficulty: Difficulty) -> impl Iterator<Item = &Score> {
        self.all.iter().filter(move |it| (it.course, it.difficulty) == (course, difficulty))
    }

    /// Practice and the autopilot do not count.
    pub fn record(&mut self, run: &Run, folder: &Path, notices: &mut Notices) {
        let setup = run.setup;
        if setup.autopilot
            || run.score == 0
            || !matches!(setup.course, Course::Campaign | Course::Endless)
        {
            return;
        }
        let (course, difficulty, seed) = (setup.course, setup.difficulty, setup.seed);
        let (points, ticks, cleared) = (run.score, run.tally.ticks, run.is_cleared());
        self.add(Score { course, difficulty, points, ticks, cleared, seed }, folder, notices);
    }

    /// Merges with the file under a lock, because another copy of the game may have added to it.
    pub(super) fn add(&mut self, score: Score, folder: &Path, notices: &mut Notices) {
        let lock =
            std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("scores.lock")));
        // A folder that cannot be locked cannot be written either, which is reported below.
        let _held = lock.and_then(|file| file.lock().map(|()| file));
        let mut candidates =
            [std::mem::take(&mut self.all), Self::load(folder, notices).all, vec![score]].concat();
        candidates.sort_by_key(|it| Reverse(it.points));
        for it in candidates {
            if !self.all.contains(&it)
                && self.table(it.course, it.difficulty).count() < Self::KEPT_PER_TABLE
            {
                self.all.push(it);
            }
        }
        files::write(&folder.join(FILE), self, notices);
    }
}
