//! Saves each run's replay and score: when it is paused, loses its last life, ends or is left.

use std::{fs, io, path::PathBuf};

use bevy::prelude::*;
use jiff::Timestamp;

use super::{DataDir, Notices, Scores, local_time, replay_file, scores::HighScore};
use crate::{
    disk,
    game::{Phase, Replay, Run, Score},
};

/// `--record`: one more place to save the first run.
#[derive(Resource)]
pub(crate) struct RecordTo(pub PathBuf);

/// The file that the current run has been given. A later save of the run replaces it.
#[derive(Resource, Clone)]
struct ReplayName {
    name: String,
    played_at: i64,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (save_at_a_stop.run_if(has_just_stopped), close_run.run_if(on_event::<AppExit>)).chain(),
    );
}

/// A continue resets the score, so the offer of one counts as a stop.
fn has_just_stopped(run: Option<Res<Run>>, mut last: Local<Option<Phase>>) -> bool {
    let stopped_in = run.filter(|run| !run.is_live()).map(|run| run.phase);
    std::mem::replace(&mut *last, stopped_in) != stopped_in && stopped_in.is_some()
}

fn save_at_a_stop(world: &mut World) {
    save_run(world, true);
}

/// A paused run may yet score more, so only its replay is saved.
pub(crate) fn save_paused_run(world: &mut World) {
    save_run(world, false);
}

/// Saves the run, if there is one, for the last time. Call it before the run is ended.
pub(crate) fn close_run(world: &mut World) {
    save_run(world, true);
    if world.remove_resource::<ReplayName>().is_some() {
        world.remove_resource::<RecordTo>();
    }
}

fn save_run(world: &mut World, with_score: bool) {
    let Some(replay) = Replay::so_far(world).filter(|it| !it.recording.inputs.is_empty()) else {
        return;
    };
    let folder = world.resource::<DataDir>().clone();
    let ReplayName { name, played_at } =
        world.get_resource_or_insert_with(|| file(&replay, &folder)).clone();
    let bytes = replay_file::encode(&replay, played_at);

    world.resource_scope(|world, mut notices: Mut<Notices>| {
        // The replay goes first, so that a stored score never names a file that is yet to come.
        let path = folder.replays().join(&name);
        if !notices.save(&path, &bytes) && path.metadata().is_ok_and(|claim| claim.len() == 0) {
            let _ = fs::remove_file(path);
        }
        if let Some(RecordTo(path)) = world.get_resource()
            && let Err(cause) = disk::replace(path, &bytes)
        {
            notices.add(format!("{} cannot be saved: {cause}.", path.display()));
        }
        let (run, points) = (world.resource::<Run>(), world.resource::<Score>().points);
        let counts =
            run.setup.course.is_ranked() && !run.setup.autopilot && !replay.content.is_custom;
        if with_score && counts && points > 0 {
            let score = HighScore {
                course: run.setup.course,
                difficulty: run.setup.difficulty,
                points,
                ticks: run.ticks,
                cleared: run.is_cleared(),
                played_at,
                replay: name,
            };
            world.resource_mut::<Scores>().add(score, &folder.0, &mut notices);
        }
    });
}

/// A name that sorts by time and is not taken, such as `2026-12-25-091500-thrash-hard.replay`.
fn file(replay: &Replay, folder: &DataDir) -> ReplayName {
    let played_at = Timestamp::now().as_second();
    let (course, difficulty) = (replay.setup.course.name(), replay.setup.difficulty.name());
    let stem = format!("{} {course} {difficulty}", local_time(played_at, "%Y-%m-%d-%H%M%S"));
    let stem = stem.to_lowercase().replace(' ', "-");
    let _ = fs::create_dir_all(folder.replays());
    // The name is claimed by creating the file, because another copy of the game may want it too.
    let is_taken = |name: &String| {
        let claim = fs::File::create_new(folder.replays().join(name));
        claim.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    let mut name = format!("{stem}.replay");
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}-{number}.replay");
    }
    ReplayName { name, played_at }
}
