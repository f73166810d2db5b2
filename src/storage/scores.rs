//! `scores.toml`: the best runs of the campaign, the extra stage, Thrash and Swarm, on each difficulty.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    mem::discriminant,
    path::Path,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use toml::{Table, Value};

use super::{
    Notices,
    replay_file::Header,
    toml_file::{self, Found},
};
use crate::{
    game::{Course, Difficulty, Marks, Rules, RunSetup, ShipKind},
    platform::disk,
    units::counted,
};

const FILE: &str = "scores.toml";
/// The file's size limit. Every day's Daily is kept, and a lifetime of them is less than this.
const MOST_MEBIBYTES: usize = 64;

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
    #[serde(default = "first_rules")]
    pub rules: Rules,
    #[serde(default)]
    pub ship: ShipKind,
    #[serde(default)]
    pub assisted: bool,
    #[serde(default)]
    pub continued: bool,
    /// Whether the run was cut off here, and may yet be resumed. Its later score replaces this one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

fn first_rules() -> Rules {
    Rules::FIRST
}

/// The version of the rules that brought in the way in which `course` is scored under `rules`.
fn scoring(course: Course, rules: Rules) -> Rules {
    if course.is_thrash() { rules.min(Rules(2)) } else { rules }
}

impl HighScore {
    /// The score that a replay reaches. `replay` is its path.
    pub(super) fn of(header: &Header, replay: &Path) -> Self {
        let Header { setup, summary, played_at, .. } = *header;
        Self {
            course: setup.course,
            difficulty: setup.difficulty,
            points: summary.score,
            ticks: summary.ticks,
            cleared: summary.cleared,
            played_at,
            replay: file_name(replay),
            rules: setup.rules,
            ship: setup.ship,
            assisted: setup.marks.assisted,
            continued: setup.marks.continued,
            unfinished: false,
        }
    }

    pub fn marks(&self) -> Marks {
        Marks { assisted: self.assisted, continued: self.continued, edited: false }
    }

    /// Scores can be compared only if this is the same for them.
    pub fn scoring(&self) -> Rules {
        scoring(self.course, self.rules)
    }

    /// Whether its course has since come to be scored in another way.
    pub fn is_old(&self) -> bool {
        self.scoring() < scoring(self.course, Rules::CURRENT)
    }

    pub(super) fn is_for_the_table(&self) -> bool {
        self.course.is_ranked() && self.points > 0
    }

    pub(super) fn is_of_same_run(&self, other: &Self) -> bool {
        (&self.replay, self.played_at) == (&other.replay, other.played_at)
    }

    /// A run has one score, and one more for each continue that it takes.
    fn replaces(&self, earlier: &Self) -> bool {
        self.is_of_same_run(earlier)
            && (earlier.unfinished || earlier.ticks == self.ticks || !self.continued)
    }
}

pub(super) fn file_name(replay: &Path) -> String {
    replay.file_name().unwrap_or_default().display().to_string()
}

/// What the file held when it was last read, and whatever is yet to be written to it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Scores {
    /// Highest first, but with the old ones after all the others, and the oldest scoring last.
    all: Vec<HighScore>,
}

#[derive(Serialize)]
struct Contents<'a> {
    /// Detects damage: a file that is cut short, or has a digit changed, is often still valid TOML.
    checksum: u32,
    score: &'a [HighScore],
}

impl Scores {
    const KEPT_PER_TABLE: usize = 100;

    /// Adds `new` to the file, and returns all the scores and whether the new ones were saved.
    /// Hold the folder's lock.
    pub(super) fn update(folder: &Path, new: &[HighScore], notices: &mut Notices) -> (Self, bool) {
        let path = folder.join(FILE);
        let found = toml_file::read(&path, MOST_MEBIBYTES, notices);
        let mut may_write = matches!(found, Found::Current(_));
        let (stored, is_whole) = salvage::<HighScore>(found.into_table());
        let is_damaged = may_write && !is_whole && disk::size(&path).is_some();
        if is_damaged {
            let aside = toml_file::copy_aside(&path);
            may_write = aside.is_some();
            let (count, fate) = (counted(stored.len() as u64, "score"), toml_file::fate(&aside));
            notices.add(format!("{} is damaged; {count} could be read. {fate}", path.display()));
        }
        let mut scores = Self { all: stored };
        new.iter().for_each(|score| scores.add(score));
        scores.keep_the_best();
        let must_write = is_damaged || !new.is_empty();
        let is_written = must_write && may_write && {
            let entries: Vec<_> =
                scores.all.iter().filter_map(|it| Table::try_from(it).ok()).collect();
            let contents = Contents { checksum: checksum(&entries), score: &scores.all };
            toml_file::write(&path, &contents, notices)
        };
        (scores, is_written || new.is_empty())
    }

    /// The replays that the file names now, or `None` if it cannot all be read. It changes nothing.
    pub(super) fn replays_named_in(folder: &Path) -> Option<HashSet<String>> {
        let path = folder.join(FILE);
        if disk::size(&path).is_none() {
            return Some(HashSet::new());
        }
        let (stored, is_whole) = salvage(toml_file::read_whole(&path, MOST_MEBIBYTES)?);
        is_whole.then(|| stored.into_iter().map(|it: HighScore| it.replay).collect())
    }

    pub(super) fn all(&self) -> &[HighScore] {
        &self.all
    }

    pub fn table(
        &self,
        course: Course,
        difficulty: Difficulty,
    ) -> impl Iterator<Item = &HighScore> {
        self.all.iter().filter(move |it| (it.course, it.difficulty) == (course, difficulty))
    }

    /// Like `table`, but for a Daily it lists the scores of every day, with the latest day first.
    pub fn listed(&self, course: Course, difficulty: Difficulty) -> Vec<&HighScore> {
        let is_any_day =
            |it: Course| course.day().is_some() && discriminant(&it) == discriminant(&course);
        let is_wanted = |it: &&HighScore| {
            it.difficulty == difficulty && (it.course == course || is_any_day(it.course))
        };
        let mut listed: Vec<_> = self.all.iter().filter(is_wanted).collect();
        listed.sort_by_key(|it| Reverse(it.course.day()));
        listed
    }

    /// The score to beat. An assisted or continued score counts only if the run is so too.
    pub fn best(&self, setup: RunSetup) -> Option<&HighScore> {
        let Marks { assisted, continued, .. } = setup.marks;
        self.table(setup.course, setup.difficulty).find(|it| {
            it.scoring() == scoring(setup.course, setup.rules)
                && (assisted || !it.assisted)
                && (continued || !it.continued)
        })
    }

    /// The score that was set last. One from the future was set by a wrong clock.
    pub fn latest(&self) -> Option<&HighScore> {
        let now = jiff::Timestamp::now().as_second();
        self.all.iter().filter(|it| it.played_at <= now).max_by_key(|it| it.played_at)
    }

    /// Whether the campaign has been cleared, under any rules. That opens the extra stage.
    pub fn has_cleared_campaign(&self) -> bool {
        self.all.iter().any(|it| it.course == Course::Campaign && it.cleared)
    }

    fn add(&mut self, new: &HighScore) {
        // Another copy of the game may have resumed the run since it was found cut off.
        let has_gone_on = |it: &HighScore| it.is_of_same_run(new) && it.ticks > new.ticks;
        if !(new.unfinished && self.all.iter().any(has_gone_on)) {
            self.all.retain(|earlier| !new.replaces(earlier));
            self.all.push(new.clone());
        }
    }

    /// Scores compete for a place only with those that have the same marks.
    fn keep_the_best(&mut self) {
        // The current scores come first, and then each older way of scoring in turn.
        let newness = |it: &HighScore| if it.is_old() { it.scoring() } else { Rules::CURRENT };
        self.all.sort_by_key(|it| Reverse((newness(it), it.points)));
        let (mut counts, mut has_clear) = (HashMap::new(), false);
        self.all.retain(|it| {
            // An unfinished score is not final, so it must push no other out.
            if it.unfinished {
                return true;
            }
            let count =
                counts.entry((it.course, it.difficulty, it.scoring(), it.marks())).or_insert(0);
            *count += 1;
            let most = if it.course.day().is_some() { 1 } else { Self::KEPT_PER_TABLE };
            let opens_extra = it.course == Course::Campaign && it.cleared && !has_clear;
            has_clear |= opens_extra;
            it.course.is_ranked() && (*count <= most || opens_extra)
        });
    }
}

/// Every score that can be read, and whether together they match the file's checksum.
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

/// A checksum of the values, not the text, so that it is the same however an editor saves the file.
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
