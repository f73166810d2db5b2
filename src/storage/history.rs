//! `history.toml`: how each attack has gone, by ship and difficulty.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::{
    Notices,
    toml_file::{self, Found},
};
use crate::{
    game::{Difficulty, GameEvent, Rules, RunSetup, ShipKind},
    units::counted,
};

const FILE: &str = "history.toml";
const MOST_MEBIBYTES: usize = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    name: String,
    ship: ShipKind,
    difficulty: Difficulty,
    pub tries: u32,
    /// How often the attack was beaten with no hit.
    pub clears: u32,
    pub best: u64,
    /// Whether an assist was on for any of its clears, or for its best.
    #[serde(default)]
    pub assisted: bool,
    /// The best score with no assist. It is stored only if `assisted` is set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unassisted_best: Option<u64>,
    /// Whether its scores count risk. Those of before `Rules::THIRD` have a record of their own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counts_risk: bool,
}

/// What the file held when it was last read, and whatever is yet to be written to it.
#[derive(Resource, Default)]
pub(crate) struct History {
    all: Vec<Record>,
}

#[derive(Serialize)]
struct Contents<'a> {
    attack: &'a [Record],
}

impl Record {
    fn is_of(&self, name: &str, ship: ShipKind, difficulty: Difficulty) -> bool {
        (self.name.as_str(), self.ship, self.difficulty) == (name, ship, difficulty)
    }

    /// The best that is known to have had no assist.
    pub fn unassisted_best(&self) -> Option<u64> {
        if self.assisted { self.unassisted_best } else { Some(self.best).filter(|&it| it > 0) }
    }

    fn add_to(&self, all: &mut Vec<Self>) {
        let mut same = all.iter_mut().filter(|it| it.is_of(&self.name, self.ship, self.difficulty));
        match same.find(|it| it.counts_risk == self.counts_risk) {
            Some(sum) => {
                let unassisted_best = sum.unassisted_best().max(self.unassisted_best());
                sum.tries = sum.tries.saturating_add(self.tries);
                sum.clears = sum.clears.saturating_add(self.clears);
                sum.assisted |= self.assisted && (self.clears > 0 || self.best > sum.best);
                sum.best = sum.best.max(self.best);
                sum.unassisted_best = unassisted_best.filter(|_| sum.assisted);
            }
            None => all.push(self.clone()),
        }
    }
}

impl History {
    /// Adds `changes` to the file, and returns the new history and whether they were saved.
    /// Hold the folder's lock.
    pub(super) fn update(folder: &Path, changes: &[Record], notices: &mut Notices) -> (Self, bool) {
        let path = folder.join(FILE);
        let (mut all, may_write) = read(&path, notices);
        changes.iter().for_each(|change| change.add_to(&mut all));
        let is_saved = changes.is_empty()
            || may_write && toml_file::write(&path, &Contents { attack: &all }, notices);
        (Self { all }, is_saved)
    }

    /// It has every try, and the best of the newest way of scoring in which there is one.
    pub fn of(&self, name: &str, ship: ShipKind, difficulty: Difficulty) -> Option<Record> {
        let all = self.all.iter().filter(|it| it.is_of(name, ship, difficulty));
        let newest = all.clone().max_by_key(|it| (it.best > 0, it.counts_risk))?.clone();
        let sum = |count: fn(&Record) -> u32| all.clone().map(count).fold(0, u32::saturating_add);
        Some(Record { tries: sum(|it| it.tries), clears: sum(|it| it.clears), ..newest })
    }
}

/// The records that can be read, and whether the file may be replaced.
fn read(path: &Path, notices: &mut Notices) -> (Vec<Record>, bool) {
    let found = toml_file::read(path, MOST_MEBIBYTES, notices);
    let (mut may_write, mut table) = (matches!(found, Found::Current(_)), found.into_table());
    let entries = match table.remove("attack") {
        Some(Value::Array(entries)) => entries,
        other => other.into_iter().collect(),
    };
    let records: Vec<Record> = entries.iter().filter_map(|it| it.clone().try_into().ok()).collect();
    if may_write && (records.len() < entries.len() || !table.is_empty()) {
        let aside = toml_file::copy_aside(path);
        let (count, fate) = (counted(records.len() as u64, "attack"), toml_file::fate(&aside));
        notices.add(format!("{} is damaged; {count} could be read. {fate}", path.display()));
        may_write = aside.is_some();
    }
    (records, may_write)
}

/// The attack that a run started last.
pub(super) struct Attempt {
    name: String,
    is_clear: bool,
}

impl Attempt {
    /// Keeps `latest` up to date, and returns what the event adds to the history.
    pub fn follow(latest: &mut Option<Self>, event: &GameEvent, setup: RunSetup) -> Option<Record> {
        match event {
            // A try counts when it starts, so that one that is given up counts too.
            // An attack is another thing in Swarm, and has no place among those of practice.
            GameEvent::AttackStart { name } if !setup.course.is_swarm() => {
                let attempt = latest.insert(Self { name: name.clone(), is_clear: false });
                Some(Record { tries: 1, assisted: false, ..attempt.scoring(0, setup) })
            }
            GameEvent::AttackEnd(result) => {
                latest.as_mut()?.is_clear = result.is_beaten && !result.was_hit;
                None
            }
            &GameEvent::AttackScored(points) => {
                let attempt = latest.as_ref()?;
                Some(Record { clears: attempt.is_clear.into(), ..attempt.scoring(points, setup) })
            }
            _ => None,
        }
    }

    /// A change to the history that makes `points` the attack's best, if it is higher.
    pub fn scoring(&self, points: u64, setup: RunSetup) -> Record {
        Record {
            name: self.name.clone(),
            ship: setup.ship,
            difficulty: setup.difficulty,
            tries: 0,
            clears: 0,
            best: points,
            assisted: setup.marks.assisted,
            unassisted_best: None,
            counts_risk: setup.rules >= Rules::THIRD,
        }
    }
}
