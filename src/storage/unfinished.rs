//! Runs that a crash, a power cut or a forced quit has cut off.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    DataDir, Scores,
    replay_file::{self, Header, ReplayError, Titles},
    scores::HighScore,
};
use crate::{
    platform::disk::{self, LockedFile},
    units::{grouped, minutes},
};

const UNFINISHED: &str = "unfinished";
/// What a marker is renamed to when its run has been left, but its score cannot be stored yet.
const UNSCORED: &str = "unscored";
const RANKED: &[u8] = b"ranked";

/// A file beside a replay, locked while its run is played and removed when the run is left. An
/// unlocked marker therefore means a crash, even if another copy of the game is running.
///
/// Hold the folder's lock to make, take or look for one, since even a look locks it for a moment.
pub(super) struct Marker {
    path: PathBuf,
    _lock: LockedFile,
}

impl Marker {
    pub fn exists_for(replay: &Path) -> bool {
        [UNFINISHED, UNSCORED].iter().any(|it| disk::size(&replay.with_extension(it)).is_some())
    }

    pub fn create(replay: &Path, sets_records: bool) -> io::Result<Self> {
        let path = replay.with_extension(UNFINISHED);
        let lock = LockedFile::create(&path, if sets_records { RANKED } else { &[] })?;
        Ok(Self { path, _lock: lock })
    }

    /// Locks the marker of `replay`. `None` if it has gone, or another copy of the game holds it.
    pub fn take(replay: &Path) -> Option<Self> {
        let path = replay.with_extension(UNFINISHED);
        Some(Self { _lock: LockedFile::open(&path)?, path })
    }

    pub fn remove(self) {
        let _ = disk::remove(&self.path);
    }

    /// The next `read_records` then stores the replay's score, and reports no crash. A rename takes
    /// no space, so it works on a full disk.
    pub fn leave_unscored(self) -> io::Result<()> {
        disk::rename(&self.path, &self.path.with_extension(UNSCORED))
    }

    /// Call it once the run's score is stored.
    pub fn remove_unscored(replay: &Path) {
        let _ = disk::remove(&replay.with_extension(UNSCORED));
    }
}

#[derive(Clone)]
pub(crate) struct Unfinished {
    /// The path of the run's replay.
    pub path: PathBuf,
    pub header: Header,
    /// What was being played.
    pub title: String,
    /// Whether it sets scores, or adds to the history.
    pub sets_records: bool,
}

impl Unfinished {
    pub(super) const NOTICE_START: &str = "The game ended suddenly during a run";

    /// Every run that has a marker of this extension which nobody holds, the newest first.
    fn find(folder: &DataDir, extension: &str) -> Vec<Self> {
        let (replays, mut titles) = (folder.replays(), Titles::default());
        let read = |marker: PathBuf| {
            let sets_records = LockedFile::peek(&marker, RANKED.len() + 1)? == RANKED;
            let path = marker.with_extension("replay");
            match replay_file::peek(&path) {
                Ok(header) => {
                    return Some(Self {
                        title: titles.of(&path, &header),
                        path,
                        header,
                        sets_records,
                    });
                }
                // A newer game, or this one on a later try, may be able to read it.
                Err(ReplayError::Newer(..)) => {}
                Err(ReplayError::Io(_)) if disk::size(&path).is_some() => {}
                Err(_) => _ = disk::remove(&marker),
            }
            None
        };
        let is_marker = |path: &PathBuf| path.extension().is_some_and(|it| it == extension);
        let mut all: Vec<_> = disk::list(&replays).filter(is_marker).filter_map(read).collect();
        all.sort_by(|a, b| (b.header.played_at, &b.path).cmp(&(a.header.played_at, &a.path)));
        all
    }

    /// The runs that were left while their scores could not be stored.
    pub(super) fn find_unscored(folder: &DataDir) -> Vec<Self> {
        Self::find(folder, UNSCORED)
    }

    /// The score that its replay reaches, if it sets one.
    fn score(&self) -> Option<HighScore> {
        Some(HighScore::of(&self.header, &self.path))
            .filter(|it| self.sets_records && it.is_for_the_table())
    }

    /// The run's score in `scores`, if that is from the replay's last tick or a later one.
    fn stored_score<'a>(&self, scores: &'a Scores) -> Option<&'a HighScore> {
        let own = self.score()?;
        let stored = scores.all().iter().filter(|it| it.is_of_same_run(&own));
        stored.filter(|it| it.ticks >= own.ticks).max_by_key(|it| it.ticks)
    }

    pub(super) fn notice(&self, scores: &Scores) -> String {
        let points = self.stored_score(scores).map(|it| grouped(it.points));
        let kept = points.map(|it| format!(", and its score of {it} is kept")).unwrap_or_default();
        format!(
            "{} ({}, {}). It was saved at {}{kept}. The main menu offers to resume it.",
            Self::NOTICE_START,
            self.title,
            self.header.setup.difficulty.name(),
            minutes(self.header.summary.ticks)
        )
    }
}

/// The cut-off runs that the player has yet to resume or discard, the newest first.
#[derive(Resource, Default)]
pub(crate) struct UnfinishedRuns(pub Vec<Unfinished>);

impl UnfinishedRuns {
    pub(super) fn find(folder: &DataDir) -> Self {
        Self(Unfinished::find(folder, UNFINISHED))
    }

    /// What must be added to `scores` for it to agree with the markers. A run that can be resumed has
    /// one unfinished score, and a run that cannot has a final one.
    pub(super) fn corrections(
        &self,
        unscored: &[Unfinished],
        scores: &Scores,
        folder: &DataDir,
    ) -> Vec<HighScore> {
        let is_given_up = |it: &&HighScore| {
            it.unfinished && !Marker::exists_for(&folder.replays().join(&it.replay))
        };
        let given_up = scores.all().iter().filter(is_given_up);
        let given_up = given_up.map(|it| HighScore { unfinished: false, ..it.clone() });
        let with_state = |unfinished: bool| {
            move |run: &Unfinished| match run.stored_score(scores) {
                Some(stored) if stored.unfinished == unfinished => None,
                stored => Some(HighScore { unfinished, ..stored.cloned().or(run.score())? }),
            }
        };
        let resumable = self.0.iter().filter_map(with_state(true));
        given_up.chain(resumable).chain(unscored.iter().filter_map(with_state(false))).collect()
    }
}
