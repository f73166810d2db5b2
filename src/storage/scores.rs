//! `scores.toml`: the best runs of the campaign, the extra stage and Thrash, on each difficulty.

use std::{cmp::Reverse, path::Path};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use toml::{Table, Value};

use super::{
    Notices,
    toml_file::{self, Found},
};
use crate::{
    game::{Course, Difficulty, Marks, Rules, RunSetup, ShipKind},
    platform::disk,
};

const FILE: &str = "scores.toml";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HighScore {
    pub course: Course,
    pub difficulty: Difficulty,
    pub points: u64,
    pub ticks: u32,
    pub cleared: bool,
    /// In seconds since 1970.
    pub played_at: i64,
    /// The name of a file in the replays folder.
    pub replay: String,
    /// Scores of different rules are not comparable, and are kept apart.
    #[serde(default = "first_rules")]
    pub rules: Rules,
    #[serde(default)]
    pub ship: ShipKind,
    #[serde(default)]
    pub assisted: bool,
    #[serde(default)]
    pub continued: bool,
}

fn first_rules() -> Rules {
    Rules::FIRST
}

impl HighScore {
    /// Of a run that has not scored or ended yet.
    pub(super) fn of(setup: RunSetup, played_at: i64, replay: String) -> Self {
        let RunSetup {
            course,
            difficulty,
            rules,
            ship,
            marks: Marks { assisted, continued, .. },
            ..
        } = setup;
        Self {
            course,
            difficulty,
            points: 0,
            ticks: 0,
            cleared: false,
            played_at,
            replay,
            rules,
            ship,
            assisted,
            continued,
        }
    }

    fn day(&self) -> Option<u32> {
        if let Course::Daily(day) = self.course { Some(day) } else { None }
    }

    pub fn marks(&self) -> Marks {
        Marks { assisted: self.assisted, continued: self.continued, edited: false }
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Scores {
    /// By their rules, the newest first, and then highest first.
    all: Vec<HighScore>,
}

#[derive(Serialize)]
struct Contents<'a> {
    /// A file that is cut short, or has one digit changed, is often still valid TOML.
    checksum: u32,
    score: &'a [HighScore],
}

impl Scores {
    const KEPT_PER_TABLE: usize = 100;

    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        let mut scores = Self::default();
        scores.merge_with_file(folder, None, notices);
        scores
    }

    pub(super) fn add(&mut self, score: HighScore, folder: &Path, notices: &mut Notices) {
        self.add_superseding(score, None, folder, notices);
    }

    /// The same run's lower scores from the tick `from` on are dropped: it was resumed from there.
    pub(super) fn add_superseding(
        &mut self,
        score: HighScore,
        from: Option<u32>,
        folder: &Path,
        notices: &mut Notices,
    ) {
        self.merge_with_file(folder, Some((score, from)), notices);
    }

    pub(super) fn replay_names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|it| it.replay.as_str())
    }

    pub fn table(
        &self,
        course: Course,
        difficulty: Difficulty,
    ) -> impl Iterator<Item = &HighScore> + Clone {
        self.all.iter().filter(move |it| (it.course, it.difficulty) == (course, difficulty))
    }

    pub fn best(&self, setup: RunSetup) -> Option<u64> {
        self.table(setup.course, setup.difficulty)
            .find(|it| it.rules == setup.rules)
            .map(|it| it.points)
    }

    /// Under any rules. It opens the extra stage.
    pub fn has_cleared_campaign(&self) -> bool {
        self.all.iter().any(|it| it.course == Course::Campaign && it.cleared)
    }

    fn merge_with_file(
        &mut self,
        folder: &Path,
        new: Option<(HighScore, Option<u32>)>,
        notices: &mut Notices,
    ) {
        let path = folder.join(FILE);
        let _lock =
            (new.is_some() || disk::size(&path).is_some()).then(|| disk::lock_folder(folder));
        let found = toml_file::read(&path, notices);
        let mut may_write = matches!(found, Found::Current(_));
        let (stored, is_whole) = salvage::<HighScore>(found.into_table());
        let is_damaged = may_write && !is_whole && disk::size(&path).is_some();
        if is_damaged {
            let aside = toml_file::copy_aside(&path);
            may_write = aside.is_some();
            let fate = toml_file::fate(&aside);
            let (path, count) = (path.display(), stored.len());
            notices.add(format!("{path} is damaged; {count} scores could be read. {fate}"));
        }
        let must_write = is_damaged || new.is_some();
        self.merge(stored.into_iter());
        if let Some((new, from)) = new {
            let is_passed = |it: &HighScore| {
                from.is_some_and(|from| it.ticks >= from) && it.points <= new.points
            };
            self.all.retain(|it| it.replay != new.replay || !is_passed(it));
            self.merge([new].into_iter());
        }
        if may_write && must_write {
            let entries: Vec<_> =
                self.all.iter().filter_map(|it| Table::try_from(it).ok()).collect();
            let contents = Contents { checksum: checksum(&entries), score: &self.all };
            toml_file::write(&path, &contents, notices);
        }
    }

    fn merge(&mut self, more: impl Iterator<Item = HighScore>) {
        let mut candidates: Vec<_> = self.all.drain(..).chain(more).collect();
        candidates.sort_by_key(|it| Reverse((it.rules, it.points)));
        let newest_day = candidates.iter().filter_map(HighScore::day).max().unwrap_or(0);
        for it in candidates.into_iter().filter(|it| it.course.is_ranked()) {
            // A run is offered again when it is given up, or quit, after its last life.
            let is_same =
                |other: &HighScore| (&other.replay, other.ticks) == (&it.replay, it.ticks);
            let rivals =
                self.table(it.course, it.difficulty).filter(|other| other.rules == it.rules);
            let is_full = match it.course {
                // A year's worth, so that the file stays within its limit.
                Course::Daily(day) => rivals.count() > 0 || newest_day - day > 10_000,
                _ => rivals.count() >= Self::KEPT_PER_TABLE,
            };
            let opens_extra =
                it.course == Course::Campaign && it.cleared && !self.has_cleared_campaign();
            if (!is_full || opens_extra) && !self.all.iter().any(is_same) {
                self.all.push(it);
            }
        }
    }
}

/// Every score that can be read, and whether they are just those that were written.
pub(super) fn salvage<T: Serialize + DeserializeOwned>(mut table: Table) -> (Vec<T>, bool) {
    let entries =
        if let Some(Value::Array(all)) = table.remove("score") { all } else { Vec::new() };
    let scores: Vec<T> = entries.iter().filter_map(|it| it.clone().try_into().ok()).collect();
    // Only the fields that an entry has are summed, so a new field leaves an older file whole.
    let known_part = |(entry, score): (&Value, &T)| {
        let mut fields = Table::try_from(score).unwrap_or_default();
        fields.retain(|name, _| entry.get(name).is_some());
        fields
    };
    let stored: Vec<_> = entries.iter().zip(&scores).map(known_part).collect();
    let is_whole = table.get("checksum") == Some(&Value::from(checksum(&stored)));
    (scores, is_whole)
}

/// Of the values, so that it is the same however an editor saves the file.
fn checksum(entries: &[Table]) -> u32 {
    /// These come first, in this order, and any other fields follow by name.
    const FIRST: [&str; 7] =
        ["course", "difficulty", "points", "ticks", "cleared", "played_at", "replay"];
    let as_json = |entry: &Table| {
        let mut fields: Vec<_> = entry.iter().collect();
        fields.sort_by_key(|&(name, _)| FIRST.iter().position(|it| it == name).ok_or(name));
        let pair = |(name, value)| format!("{}:{}", json!(name), json!(value));
        format!("{{{}}}", fields.into_iter().map(pair).collect::<Vec<_>>().join(","))
    };
    let entries: Vec<_> = entries.iter().map(as_json).collect();
    crc32fast::hash(format!("[{}]", entries.join(",")).as_bytes())
}
