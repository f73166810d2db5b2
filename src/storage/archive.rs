//! Saves each run's replay and score: as it goes, and when it is paused, ends or is left.

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use jiff::Timestamp;

use super::{
    DataDir, Notices, Scores, local_time, replay_file,
    scores::HighScore,
    unfinished::{Marker, Unfinished},
};
use crate::{
    game::{Content, Phase, Playback, Replay, Run, Score, recorded_ticks},
    platform::{disk, threads::Pending},
};

/// A crash loses the play since the last of these, and the time that it took to write.
const SAVE_PERIOD: Duration = Duration::from_secs(5);

/// `--record`: one more place to save the first run.
#[derive(Resource)]
pub(crate) struct RecordTo(pub PathBuf);

/// How far the current run has been saved. Each save of it replaces one file.
#[derive(Resource)]
struct Saving {
    folder: DataDir,
    path: PathBuf,
    played_at: i64,
    /// Held by a run that a person is playing, so that a crash can be told from an exit.
    marker: Option<Marker>,
    /// The recorded ticks that are in the file, or on their way there.
    saved_ticks: usize,
    /// It gives what could not be saved, and why.
    writing: Option<Pending<Vec<(PathBuf, std::io::Error)>>>,
    /// The run's score as of this frame, if it counts and has not been stored.
    unstored: Option<HighScore>,
    stored_at_tick: Option<u32>,
    /// A resumed run has a score from this tick on that was only stored because of the crash.
    supersedes_from: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (
        note_score,
        save_replay.run_if(on_real_timer(SAVE_PERIOD)),
        save_with_score.run_if(has_just_stopped),
        close_run.run_if(on_event::<AppExit>),
    );
    app.add_systems(Last, systems.chain().run_if(resource_exists::<Run>));
}

/// A continue resets the score, so the offer of one counts as a stop.
fn has_just_stopped(
    (run, playback): (Option<Res<Run>>, Option<Res<Playback>>),
    mut last: Local<Option<Phase>>,
) -> bool {
    let stopped_in = run.filter(|run| !run.is_live() && playback.is_none()).map(|run| run.phase);
    std::mem::replace(&mut *last, stopped_in) != stopped_in && stopped_in.is_some()
}

fn save_with_score(world: &mut World) {
    note_score(world);
    save_replay(world);
    // The replay goes first, so that a stored score never names a file that is yet to come.
    finish_writing(world);
    world.try_resource_scope(|world, mut saving: Mut<Saving>| {
        if let Some(score) = saving.unstored.take() {
            saving.stored_at_tick = Some(score.ticks);
            world.resource_scope(|world, mut scores: Mut<Scores>| {
                let (from, notices) = (saving.supersedes_from.take(), &mut world.resource_mut());
                scores.add_superseding(score, from, &saving.folder.0, notices);
            });
        }
        if let Some(marker) = saving.marker.take_if(|_| world.resource::<Run>().is_over()) {
            marker.remove();
        }
    });
}

/// Saves the run, if there is one, for the last time. Call it before the run is ended.
pub(crate) fn close_run(world: &mut World) {
    if world.contains_resource::<Run>() {
        save_with_score(world);
    }
    if let Some(mut saving) = world.remove_resource::<Saving>() {
        // A run that is left while it is still being resumed can be resumed again.
        if let Some(marker) =
            saving.marker.take().filter(|_| !world.contains_resource::<Playback>())
        {
            marker.remove();
        }
        world.remove_resource::<RecordTo>();
    }
}

/// Makes the run that is being resumed go on in its own file.
pub(crate) fn resume_saving(world: &mut World, unfinished: Unfinished) {
    let Unfinished { path, header, marker } = unfinished;
    let saving = Saving::new(world, path, header.played_at, Some(marker));
    world.insert_resource(saving);
    let mut saving = world.resource_mut::<Saving>();
    (saving.saved_ticks, saving.supersedes_from) = (header.inputs, Some(header.summary.ticks));
}

impl Saving {
    fn new(world: &World, path: PathBuf, played_at: i64, marker: Option<Marker>) -> Self {
        let folder = world.resource::<DataDir>().clone();
        let (writing, unstored, stored_at_tick, supersedes_from) = (None, None, None, None);
        Self {
            folder,
            path,
            played_at,
            marker,
            saved_ticks: 0,
            writing,
            unstored,
            stored_at_tick,
            supersedes_from,
        }
    }

    /// The name sorts by time, as `2026-12-25-091500-thrash-hard.replay` does.
    fn begin(world: &World) -> Self {
        let (setup, folder) = (world.resource::<Run>().setup, world.resource::<DataDir>());
        let played_at = Timestamp::now().as_second();
        let (course, difficulty) = (setup.course.name(), setup.difficulty.name());
        let stem = format!("{} {course} {difficulty}", local_time(played_at, "%Y-%m-%d-%H%M%S"));
        let stem = stem.to_lowercase().replace(' ', "-");
        let numbered = |number| folder.replay(&stem, number);
        // If the folder cannot be written, the first save says so.
        let path = disk::claim_name(numbered).unwrap_or_else(|_| numbered(1));
        let marker = (!setup.autopilot).then(|| Marker::create(&path, is_ranked(world))).flatten();
        Self::new(world, path, played_at, marker)
    }
}

/// Cmd-Q on macOS ends the event loop with no `AppExit`: Bevy only drops the world. The score is
/// stored from here, and the marker stays, so the next launch offers the rest.
impl Drop for Saving {
    fn drop(&mut self) {
        self.writing.take().map(Pending::wait);
        if let Some(score) = self.unstored.take() {
            Scores::default().add_superseding(
                score,
                self.supersedes_from,
                &self.folder.0,
                &mut default(),
            );
        }
    }
}

fn is_ranked(world: &World) -> bool {
    let setup = world.resource::<Run>().setup;
    setup.course.is_ranked() && setup.is_fair() && !world.resource::<Content>().is_custom
}

fn note_score(world: &mut World) {
    if recorded_ticks(world) == 0 {
        return;
    }
    let is_new = !world.contains_resource::<Saving>();
    if is_new {
        world.insert_resource(Saving::begin(world));
    }
    let (run, points) = (world.resource::<Run>().clone(), world.resource::<Score>().points);
    let counts = is_ranked(world) && points > 0;
    let mut saving = world.resource_mut::<Saving>();
    saving.unstored = (counts && saving.stored_at_tick != Some(run.ticks)).then(|| HighScore {
        points,
        ticks: run.ticks,
        cleared: run.is_cleared(),
        ..HighScore::of(
            run.setup,
            saving.played_at,
            saving.path.file_name().unwrap_or_default().display().to_string(),
        )
    });
    // The name has been claimed with an empty file, which should not stay empty.
    if is_new {
        save_replay(world);
    }
}

/// Packs and writes it on another thread, unless the file already holds all that has been played.
pub(crate) fn save_replay(world: &mut World) {
    finish_writing(world);
    let ticks = recorded_ticks(world);
    let is_behind =
        world.get_resource::<Saving>().is_some_and(|it| it.saved_ticks != ticks && ticks > 0);
    let Some(replay) = is_behind.then(|| Replay::so_far(world)).flatten() else { return };
    let copy = world.get_resource::<RecordTo>().map(|it| it.0.clone());
    let mut saving = world.resource_mut::<Saving>();
    let (paths, played_at) = ([saving.path.clone()].into_iter().chain(copy), saving.played_at);
    saving.saved_ticks = ticks;
    saving.writing = Some(Pending::start(move || {
        let bytes = replay_file::encode(&replay, played_at);
        let failure = |path: PathBuf| disk::replace(&path, &bytes).err().map(|cause| (path, cause));
        paths.filter_map(failure).collect()
    }));
}

/// Waits for the save that is under way. If it failed, the next one tries again.
fn finish_writing(world: &mut World) {
    world.try_resource_scope(|world, mut saving: Mut<Saving>| {
        let mut notices = world.resource_mut::<Notices>();
        for (path, cause) in saving.writing.take().into_iter().flat_map(Pending::wait) {
            saving.saved_ticks = 0;
            if path != saving.path {
                notices.add(format!("{} cannot be saved: {cause}.", path.display()));
                continue;
            }
            notices.cannot_save(&path, &cause);
            if disk::size(&path) == Some(0) {
                let _ = disk::remove(&path);
            }
        }
    });
}
