//! `history.toml`: how each attack has gone, by ship and difficulty.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::{
    DataDir, Notices,
    toml_file::{self, Found},
};
use crate::{
    game::{Content, Difficulty, GameEvent, Playback, Run, RunSetup, ShipKind},
    platform::disk,
};

const FILE: &str = "history.toml";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    name: String,
    ship: ShipKind,
    difficulty: Difficulty,
    pub tries: u32,
    /// Beaten with no hit.
    pub clears: u32,
    pub best: u64,
    /// Whether an assist was on for any of its clears, or for its best.
    #[serde(default)]
    pub assisted: bool,
}

#[derive(Resource, Default)]
pub(crate) struct History {
    all: Vec<Record>,
    /// What is in `all`, and not yet in the file.
    unsaved: Vec<Record>,
}

#[derive(Serialize)]
struct Contents<'a> {
    attack: &'a [Record],
}

impl Record {
    fn is_of(&self, name: &str, ship: ShipKind, difficulty: Difficulty) -> bool {
        (self.name.as_str(), self.ship, self.difficulty) == (name, ship, difficulty)
    }

    fn add_to(&self, all: &mut Vec<Self>) {
        match all.iter_mut().find(|it| it.is_of(&self.name, self.ship, self.difficulty)) {
            Some(sum) => {
                sum.tries = sum.tries.saturating_add(self.tries);
                sum.clears = sum.clears.saturating_add(self.clears);
                sum.assisted |= self.assisted && (self.clears > 0 || self.best > sum.best);
                sum.best = sum.best.max(self.best);
            }
            None => all.push(self.clone()),
        }
    }
}

impl History {
    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        Self { all: read(&folder.join(FILE), notices).0, unsaved: Vec::new() }
    }

    pub fn of(&self, name: &str, ship: ShipKind, difficulty: Difficulty) -> Option<&Record> {
        self.all.iter().find(|it| it.is_of(name, ship, difficulty))
    }

    /// Adds to what the file holds now, since another copy of the game may have written to it.
    fn add(&mut self, change: &Record, folder: &Path, notices: &mut Notices) {
        change.add_to(&mut self.all);
        change.add_to(&mut self.unsaved);
        let (path, _lock) = (folder.join(FILE), disk::lock_folder(folder));
        let (mut stored, may_write) = read(&path, notices);
        self.unsaved.iter().for_each(|record| record.add_to(&mut stored));
        if may_write && toml_file::write(&path, &Contents { attack: &stored }, notices) {
            *self = Self { all: stored, unsaved: Vec::new() };
        }
    }
}

/// The records that can be read, and whether the file may be replaced.
fn read(path: &Path, notices: &mut Notices) -> (Vec<Record>, bool) {
    let found = toml_file::read(path, notices);
    let (mut may_write, mut table) = (matches!(found, Found::Current(_)), found.into_table());
    let entries = match table.remove("attack") {
        Some(Value::Array(entries)) => entries,
        other => other.into_iter().collect(),
    };
    let records: Vec<Record> = entries.iter().filter_map(|it| it.clone().try_into().ok()).collect();
    if may_write && (records.len() < entries.len() || !table.is_empty()) {
        let aside = toml_file::copy_aside(path);
        let (path, count, fate) = (path.display(), records.len(), toml_file::fate(&aside));
        notices.add(format!("{path} is damaged; {count} attacks could be read. {fate}"));
        may_write = aside.is_some();
    }
    (records, may_write)
}

/// A try counts when its attack starts, so one that is given up counts too. The file is written at
/// once, in the pause before and after an attack.
pub(super) fn record(
    mut events: EventReader<GameEvent>,
    (run, content, playback): (Option<Res<Run>>, Res<Content>, Option<Res<Playback>>),
    (mut history, folder, mut notices): (ResMut<History>, Res<DataDir>, ResMut<Notices>),
    mut under_way: Local<Option<Record>>,
) {
    let counts = |it: &RunSetup| it.is_fair() && !content.is_custom && playback.is_none();
    let Some(RunSetup { ship, difficulty, marks, .. }) = run.map(|run| run.setup).filter(counts)
    else {
        *under_way = None;
        return events.clear();
    };
    for event in events.read() {
        let change = match (event, &mut *under_way) {
            (GameEvent::AttackStart { name }, _) => {
                let record = Record {
                    name: name.clone(),
                    ship,
                    difficulty,
                    tries: 0,
                    clears: 0,
                    best: 0,
                    assisted: false,
                };
                Record { tries: 1, ..under_way.insert(record).clone() }
            }
            (GameEvent::AttackEnd(result), Some(record)) => {
                record.clears = (result.is_beaten && !result.was_hit).into();
                continue;
            }
            (&GameEvent::AttackScored(best), Some(record)) => {
                Record { best, assisted: marks.assisted, ..record.clone() }
            }
            _ => continue,
        };
        history.add(&change, &folder.0, &mut notices);
    }
}
