//! The list of the replays in the data folder.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use jiff::{Timestamp, tz::TimeZone};

use super::replay_file::{self, Header};

pub(crate) struct Listing {
    pub path: PathBuf,
    /// `None` if it cannot be read. Loading the file then says why.
    pub header: Option<Header>,
}

/// Newest first.
#[derive(Resource, Default)]
pub(crate) struct ReplayList(pub Vec<Listing>);

impl ReplayList {
    pub fn read(folder: &Path) -> Self {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut all: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay")))
            .map(|path| Listing { header: replay_file::peek(&path).ok(), path })
            .collect();
        all.sort_by_cached_key(|it| Reverse((it.header.map(|it| it.played_at), it.path.clone())));
        Self(all)
    }
}

/// Seconds since 1970 in this machine's time zone, as `strftime` writes them.
pub(crate) fn local_time(seconds: i64, format: &str) -> String {
    let moment = Timestamp::from_second(seconds).unwrap_or_default();
    moment.to_zoned(TimeZone::system()).strftime(format).to_string()
}
