//! Runs that a crash, a power cut or a forced quit has cut off.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    DataDir, Notices, Scores,
    replay_file::{self, Header},
    scores::HighScore,
};
use crate::{
    platform::disk::{self, LockedFile},
    units::{grouped, minutes},
};

const EXTENSION: &str = "unfinished";
const RANKED: &[u8] = b"ranked";

/// A file beside a replay, locked while its run is played and removed when the run is left. One
/// that nobody holds is therefore the trace of a crash, even if another copy of the game is running.
pub(crate) struct Marker {
    path: PathBuf,
    lock: LockedFile,
    /// Whether the run sets scores.
    pub ranked: bool,
}

impl Marker {
    pub(super) fn exists_for(replay: &Path) -> bool {
        disk::size(&replay.with_extension(EXTENSION)).is_some()
    }

    pub(super) fn create(replay: &Path, ranked: bool) -> Option<Self> {
        let path = replay.with_extension(EXTENSION);
        let lock = LockedFile::create(&path, if ranked { RANKED } else { &[] })?;
        Some(Self { path, lock, ranked })
    }

    fn take(path: PathBuf) -> Option<Self> {
        let (lock, text) = LockedFile::open(&path, RANKED.len() + 1)?;
        Some(Self { path, lock, ranked: text == RANKED })
    }

    pub fn remove(self) {
        let _ = disk::remove(&self.path);
        drop(self.lock);
    }
}

pub(crate) struct Unfinished {
    /// Of its replay.
    pub path: PathBuf,
    pub header: Header,
    pub marker: Marker,
}

/// Those that the player has yet to resume or leave, the newest last.
#[derive(Resource, Default)]
pub(crate) struct UnfinishedRuns(pub Vec<Unfinished>);

impl UnfinishedRuns {
    /// Also stores the score that each had reached, and says so.
    pub(super) fn find(folder: &DataDir, scores: &mut Scores, notices: &mut Notices) -> Self {
        let replays = folder.replays();
        let markers =
            disk::list(&replays).filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
        let mut all = Vec::new();
        for marker in markers.filter_map(Marker::take) {
            let path = marker.path.with_extension("replay");
            let Ok(header @ Header { setup, summary, played_at, .. }) = replay_file::peek(&path)
            else {
                marker.remove();
                continue;
            };
            let replay = path.file_name().unwrap_or_default().display().to_string();
            let (course, difficulty) = (setup.course, setup.difficulty);
            let is_stored = |it: &HighScore| it.replay == replay && it.ticks >= summary.ticks;
            let stored =
                scores.table(course, difficulty).find(|it| is_stored(it)).map(|it| it.points);
            if marker.ranked && summary.score > 0 && stored.is_none() {
                let (points, ticks, cleared) = (summary.score, summary.ticks, summary.cleared);
                let score =
                    HighScore { points, ticks, cleared, ..HighScore::of(setup, played_at, replay) };
                scores.add(score, &folder.0, notices);
            }
            let points = grouped(stored.unwrap_or(summary.score));
            let kept = if marker.ranked {
                format!(", and its score of {points} is kept")
            } else {
                String::new()
            };
            notices.add(format!(
                "The game ended suddenly during a run ({}, {}). It was saved at {}{kept}.",
                course.name(),
                difficulty.name(),
                minutes(summary.ticks)
            ));
            all.push(Unfinished { path, header, marker });
        }
        all.sort_by_key(|it| it.header.played_at);
        Self(all)
    }
}
