//! What runs have earned that is not on disk yet, and the one order in which it is written.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    DataDir, History, Notices, Scores,
    history::Record,
    local_time, replay_file,
    scores::{HighScore, file_name},
    unfinished::Marker,
};
use crate::{
    game::{Replay, RunSetup},
    platform::disk,
};

/// Whatever fails to be written stays here, and is part of the next `write`.
#[derive(Default)]
pub(super) struct Unsaved {
    /// Oldest first. The last is the run that is being played, if there is one.
    pub runs: Vec<RunFiles>,
    /// Changes to the history.
    pub attacks: Vec<Record>,
    /// Scores of runs that were found cut off.
    pub corrections: Vec<HighScore>,
}

/// One run's files, and what is still to go into them.
pub(super) struct RunFiles {
    /// The path of the replay.
    pub path: PathBuf,
    /// What the replay is to be called, until a file of that name has been made.
    wanted_stem: Option<String>,
    pub played_at: i64,
    /// `--record`: one more place for the replay.
    pub copy: Option<PathBuf>,
    pub sets_records: bool,
    /// Whether a person is playing it and has not ended it, so that it should have a marker.
    pub is_resumable: bool,
    /// Whether the run has been left or cut off, so that nothing more will be added.
    pub is_closed: bool,
    marker: Option<Marker>,
    /// A replay that is newer than the one on disk. `packed` keeps its bytes if a write fails.
    pub replay: Option<Replay>,
    packed: Option<Vec<u8>>,
    pub scores: Vec<HighScore>,
}

/// The scores and the history after a write, and any notices that it gave.
pub(super) struct Written {
    /// `scores` and `history` are `None` if their files were not read.
    pub scores: Option<Scores>,
    pub history: Option<History>,
    pub notices: Notices,
}

impl Unsaved {
    /// The name sorts by time, as `2026-12-25-091500-thrash-hard.replay` does.
    pub fn add_new_run(&mut self, setup: RunSetup, folder: &DataDir) {
        let played_at = jiff::Timestamp::now().as_second();
        let (course, difficulty) = (setup.course.name(), setup.difficulty.name());
        let stem = format!("{} {course} {difficulty}", local_time(played_at, "%Y-%m-%d-%H%M%S"));
        let stem = stem.to_lowercase().replace(' ', "-");
        let is_free = |path: &PathBuf| {
            disk::size(path).is_none() && self.runs.iter().all(|run| run.path != *path)
        };
        let path = (1..).map(|number| folder.replay(&stem, number)).find(is_free);
        let run = RunFiles::at(path.unwrap_or_default(), played_at, None);
        self.runs.push(RunFiles { wanted_stem: Some(stem), ..run });
    }

    pub fn add_resumed_run(&mut self, path: PathBuf, played_at: i64, marker: Marker) {
        self.runs.push(RunFiles::at(path, played_at, Some(marker)));
    }

    /// The run that is being played.
    pub fn open_run(&mut self) -> Option<&mut RunFiles> {
        self.runs.last_mut().filter(|run| !run.is_closed)
    }

    pub fn is_empty(&self) -> bool {
        self.attacks.is_empty()
            && self.corrections.is_empty()
            && self.runs.iter().all(RunFiles::is_saved)
    }

    /// The scores that are not in `scores.toml` yet.
    pub fn scores(&self) -> Vec<HighScore> {
        self.corrections
            .iter()
            .chain(self.runs.iter().flat_map(|run| &run.scores))
            .cloned()
            .collect()
    }

    /// Writes markers, replays, scores and history, and then removes the markers of ended runs.
    /// Wherever a crash cuts that short, a marker is left whose replay gives the missing score.
    pub fn write(&mut self, folder: &DataDir) -> Written {
        let (_lock, mut notices) = (disk::lock_folder(&folder.0), Notices::draft());
        self.runs.iter_mut().for_each(|run| run.write_replay(folder, &mut notices));

        let new_scores = self.scores();
        let scores = (!new_scores.is_empty()).then(|| {
            let (scores, is_saved) = Scores::update(&folder.0, &new_scores, &mut notices);
            if is_saved {
                self.corrections.clear();
                self.runs.iter_mut().for_each(|run| run.scores.clear());
                self.runs.iter().for_each(|run| Marker::remove_unscored(&run.path));
            }
            scores
        });
        let history = (!self.attacks.is_empty()).then(|| {
            let (history, is_saved) = History::update(&folder.0, &self.attacks, &mut notices);
            if is_saved {
                self.attacks.clear();
            }
            history
        });

        for run in self.runs.iter_mut().filter(|run| !run.is_resumable) {
            match run.marker.take() {
                Some(marker) if run.scores.is_empty() => marker.remove(),
                Some(marker) => _ = marker.leave_unscored(),
                None => {}
            }
        }
        self.forget_closed_runs();
        Written { scores, history, notices }
    }

    /// Drops the closed runs that are fully saved, which unlocks any marker that they have left.
    pub fn forget_closed_runs(&mut self) {
        self.runs.retain(|run| !run.is_closed || !run.is_saved());
    }
}

impl RunFiles {
    fn at(path: PathBuf, played_at: i64, marker: Option<Marker>) -> Self {
        Self {
            path,
            wanted_stem: None,
            played_at,
            copy: None,
            sets_records: false,
            is_resumable: true,
            is_closed: false,
            marker,
            replay: None,
            packed: None,
            scores: Vec::new(),
        }
    }

    fn is_saved(&self) -> bool {
        self.replay.is_none()
            && self.packed.is_none()
            && self.scores.is_empty()
            && self.marker.is_some() == self.is_resumable
    }

    fn write_replay(&mut self, folder: &DataDir, notices: &mut Notices) {
        let packed = self.replay.take().map(|replay| replay_file::encode(&replay, self.played_at));
        let bytes = packed.or(self.packed.take());
        let mut is_saved = self
            .write_own_files(bytes.as_deref(), folder)
            .inspect_err(|cause| notices.cannot_save(&self.path, cause))
            .is_ok();
        if let Some((copy, bytes)) = self.copy.as_ref().zip(bytes.as_ref())
            && let Err(cause) = disk::replace(copy, bytes)
        {
            notices.add(format!("{} cannot be saved: {cause}.", copy.display()));
            is_saved = false;
        }
        self.packed = bytes.filter(|_| !is_saved);
    }

    fn write_own_files(&mut self, bytes: Option<&[u8]>, folder: &DataDir) -> io::Result<()> {
        if let Some(stem) = &self.wanted_stem {
            // Another copy of the game may have taken the name that was planned.
            let claimed = disk::claim_name(|number| folder.replay(stem, number))?;
            self.rename(&claimed);
        }
        let mut marked = Ok(());
        if self.is_resumable && self.marker.is_none() {
            marked = Marker::create(&self.path, self.sets_records).map(|it| self.marker = Some(it));
        }
        let written = bytes.map_or(Ok(()), |bytes| disk::replace(&self.path, bytes));
        if written.is_ok() {
            self.wanted_stem = None;
        } else if self.wanted_stem.is_some() {
            // The name was claimed with an empty file, which must not be left to be listed.
            self.marker.take().into_iter().for_each(Marker::remove);
            let _ = disk::remove(&self.path);
        }
        written.and(marked)
    }

    fn rename(&mut self, path: &Path) {
        self.scores.iter_mut().for_each(|score| score.replay = file_name(path));
        path.clone_into(&mut self.path);
    }
}
