//! The list of the replays in the data folder, and deleting those that the player picks.

use std::{
    cmp::Reverse,
    collections::HashSet,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use jiff::{Timestamp, tz::TimeZone};

use super::{
    DataDir, Notices, Scores,
    replay_file::{self, Header, Titles},
    scores::file_name,
    unfinished::Marker,
};
use crate::{platform::disk, units::counted};

pub(crate) struct Listing {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` if it cannot be read. Loading the file then says why.
    pub header: Option<Header>,
    /// What was played, or else the file's name.
    pub title: String,
    /// Whether a score or an unfinished run needs it.
    pub is_needed: bool,
}

/// Replays that the player has chosen to delete.
pub(crate) enum Deletion {
    One(PathBuf),
    /// Each replay is kept if a score or an unfinished run needs it by the time of the deletion.
    IfUnneeded(Vec<PathBuf>),
}

#[derive(Resource, Default)]
pub(crate) struct ReplayList {
    /// Newest first.
    pub all: Vec<Listing>,
    /// The task that reads the folder, which can take seconds. It also gives any error.
    reading: Option<Task<(Vec<Listing>, Option<String>)>>,
}

impl ReplayList {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Deletes what was chosen, and then reads the folder again.
    pub fn refresh(world: &mut World, deletion: Option<Deletion>) {
        let folder = world.resource::<DataDir>().clone();
        // The scores in memory include those that could not be saved yet.
        let known = world.resource::<Scores>().all().iter().map(|it| it.replay.clone()).collect();
        // Dropping the last task would cancel the deleting that it was given.
        let earlier = world.resource_mut::<Self>().reading.take();
        let work = async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            let remark = deletion.and_then(|it| it.carry_out(&folder, &known));
            (read(&folder, &known), remark)
        };
        let reading = Some(AsyncComputeTaskPool::get().spawn(work));
        world.insert_resource(Self { all: Vec::new(), reading });
    }
}

impl Deletion {
    /// Returns a message for the player if any replay was not deleted.
    fn carry_out(self, folder: &DataDir, known: &HashSet<String>) -> Option<String> {
        // No other copy of the game can set a score between the reading and the deleting.
        let _lock = disk::lock_folder(&folder.0);
        let (spared, doomed) = match self {
            Self::One(path) => (Vec::new(), vec![path]),
            Self::IfUnneeded(paths) => {
                let Some(stored) = Scores::replays_named_in(&folder.0) else {
                    return Some(
                        "Nothing was deleted, because the scores cannot all be read.".into(),
                    );
                };
                paths.into_iter().partition(|path| is_needed(path, [known, &stored]))
            }
        };
        let delete = |path: &PathBuf| {
            let cause = disk::remove(path).err().filter(|_| disk::size(path).is_some())?;
            Some(format!("{} cannot be deleted: {cause}.", path.display()))
        };
        let failures: Vec<_> = doomed.iter().filter_map(delete).collect();
        let count = counted(spared.len() as u64, "replay");
        let kept = format!("Kept {count} that another copy of the game has just come to need.");
        failures.into_iter().next().or((!spared.is_empty()).then_some(kept))
    }
}

fn is_needed(replay: &Path, scored: [&HashSet<String>; 2]) -> bool {
    scored.iter().any(|names| names.contains(&file_name(replay))) || Marker::exists_for(replay)
}

pub(super) fn collect(mut list: ResMut<ReplayList>, mut notices: ResMut<Notices>) {
    if let Some((all, failure)) = list.reading.as_mut().and_then(check_ready) {
        *list = ReplayList { all, reading: None };
        failure.into_iter().for_each(|it| notices.answer(it));
    }
}

/// `known` names the replays of the scores that are in memory.
pub(super) fn read(folder: &DataDir, known: &HashSet<String>) -> Vec<Listing> {
    let stored = Scores::replays_named_in(&folder.0).unwrap_or_default();
    let mut titles = Titles::default();
    let list = |path: PathBuf| {
        let header = replay_file::peek(&path).ok();
        let stem = || path.file_stem().unwrap_or_default().display().to_string();
        Listing {
            bytes: disk::size(&path).unwrap_or(0),
            header,
            title: header.map_or_else(stem, |header| titles.of(&path, &header)),
            is_needed: is_needed(&path, [known, &stored]),
            path,
        }
    };
    let mut all: Vec<_> = folder.replay_files().into_iter().map(list).collect();
    all.sort_by_cached_key(|it| Reverse((it.header.map(|it| it.played_at), it.path.clone())));
    all
}

/// Formats seconds since 1970 in this machine's time zone, with a `strftime` format.
pub(crate) fn local_time(seconds: i64, format: &str) -> String {
    let moment = Timestamp::from_second(seconds).unwrap_or_default();
    moment.to_zoned(TimeZone::system()).strftime(format).to_string()
}
