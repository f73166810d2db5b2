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
    replay_file::{self, Header},
    unfinished::Marker,
};
use crate::platform::disk;

pub(crate) struct Listing {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` if it cannot be read. Loading the file then says why.
    pub header: Option<Header>,
    /// Whether a score or an unfinished run needs it.
    pub is_needed: bool,
}

#[derive(Resource, Default)]
pub(crate) struct ReplayList {
    /// Newest first.
    pub all: Vec<Listing>,
    /// On another thread, because thousands of files take seconds. It also gives what went wrong.
    reading: Option<Task<(Vec<Listing>, Option<String>)>>,
}

impl ReplayList {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Deletes `doomed`, and then reads the folder again.
    pub fn refresh(world: &mut World, doomed: Vec<PathBuf>) {
        let folder = world.resource::<DataDir>().replays();
        let scored = world.resource::<Scores>().replay_names().map(|it| folder.join(it)).collect();
        // Dropping the last task would cancel the deleting that it was given.
        let earlier = world.resource_mut::<Self>().reading.take();
        let work = async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            let delete = |path: &PathBuf| {
                let cause = disk::remove(path).err()?;
                Some(format!("{} cannot be deleted: {cause}.", path.display()))
            };
            let failures: Vec<_> = doomed.iter().filter_map(delete).collect();
            (read(&folder, &scored), failures.into_iter().next())
        };
        let reading = Some(AsyncComputeTaskPool::get().spawn(work));
        world.insert_resource(Self { all: Vec::new(), reading });
    }
}

pub(super) fn collect(mut list: ResMut<ReplayList>, mut notices: ResMut<Notices>) {
    if let Some((all, failure)) = list.reading.as_mut().and_then(check_ready) {
        *list = ReplayList { all, reading: None };
        failure.into_iter().for_each(|it| notices.answer(it));
    }
}

pub(super) fn read(folder: &Path, scored: &HashSet<PathBuf>) -> Vec<Listing> {
    let list = |path: PathBuf| Listing {
        bytes: disk::size(&path).unwrap_or(0),
        header: replay_file::peek(&path).ok(),
        is_needed: scored.contains(&path) || Marker::exists_for(&path),
        path,
    };
    let is_replay =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay"));
    let mut all: Vec<_> = disk::list(folder).filter(is_replay).map(list).collect();
    all.sort_by_cached_key(|it| Reverse((it.header.map(|it| it.played_at), it.path.clone())));
    all
}

/// Seconds since 1970 in this machine's time zone, as `strftime` writes them.
pub(crate) fn local_time(seconds: i64, format: &str) -> String {
    let moment = Timestamp::from_second(seconds).unwrap_or_default();
    moment.to_zoned(TimeZone::system()).strftime(format).to_string()
}
