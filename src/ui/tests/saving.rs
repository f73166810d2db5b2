//! Runs that are cut off, and the room that replays take.

use std::{fs, path::Path};

use super::*;
use crate::storage::replay_file;

fn scores(app: &App) -> Vec<(u64, u32)> {
    let table = app.world().resource::<Scores>().table(Course::Endless, Difficulty::Easy);
    table.map(|it| (it.points, it.ticks)).collect()
}

fn in_thrash(folder: &Path, frames_played: u32) -> App {
    let mut app = launched(15, folder);
    start_playing(
        &mut app,
        RunSetup { course: Course::Endless, difficulty: Difficulty::Easy, ..default() },
    );
    // Flushes keep the ship alive.
    for frame in 0..frames_played {
        if frame % 36 == 35 { tap(&mut app, KeyCode::KeyX) } else { app.update() }
    }
    app
}

/// The files as a kill would leave them now. The copies have no locks.
fn as_if_killed(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir(copy.path().join("replays")).unwrap();
    for file in fs::read_dir(folder.join("replays")).unwrap().map(Result::unwrap) {
        let _ = fs::copy(file.path(), copy.path().join("replays").join(file.file_name()));
    }
    copy
}

#[test]
fn a_killed_run_keeps_its_score_and_is_resumed_into_one_replay_and_one_score() {
    let first = tempfile::tempdir().unwrap();
    let killed = in_thrash(first.path(), 160);
    let (folder, played) = (as_if_killed(first.path()), run(&killed).ticks);
    assert!(run(&killed).is_live() && played > 600);
    assert!(page(&launched(60, first.path())).is_none(), "a run that another copy is playing");

    let mut app = launched(60, folder.path());
    let [(points, saved)] = scores(&app)[..] else { panic!("{:?}", scores(&app)) };
    assert!(played - saved <= 600 && app.world().resource::<Notices>().all[0].contains("is kept"));
    tap(&mut app, KeyCode::Enter);
    wait_for(&mut app, Page::Pause);
    assert_eq!((app.world().resource::<Score>().points, run(&app).ticks), (points, saved));
    tap(&mut app, KeyCode::Enter);
    frames(&mut app, 30);
    app.world_mut().send_event(AppExit::Success);
    app.update();

    let again = launched(60, folder.path());
    let reached = (app.world().resource::<Score>().points, run(&app).ticks);
    assert!(page(&again).is_none() && scores(&again) == [reached] && reached.1 > saved);
    let [replay] = &replays_in(folder.path())[..] else { panic!("expected one replay") };
    let verdict = game::verify(replay_file::load(replay).unwrap().into(), default()).result;
    assert_eq!(verdict.map(|it| (it.score, it.ticks)), Ok(reached));
}

#[test]
fn a_world_that_is_dropped_with_no_exit_event_keeps_its_score_and_offers_its_run_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 20);
    let reached = (app.world().resource::<Score>().points, run(&app).ticks);
    // All that Bevy does when the event loop ends.
    app.world_mut().clear_all();
    let mut app = launched(60, folder.path());
    assert_eq!((page(&app), scores(&app)), (Some(Page::Unfinished), vec![reached]));
    tap(&mut app, KeyCode::Escape);
    assert_eq!((page(&app), page(&launched(60, folder.path()))), (None, None));
}

#[test]
fn a_finished_run_is_not_written_again_when_it_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 5);
    end_run_in(&mut app, Phase::GameOver);
    let files = [replays_in(folder.path()).remove(0), folder.path().join("scores.toml")];
    files.iter().for_each(|file| fs::remove_file(file).unwrap());
    tap(&mut app, KeyCode::Escape);
    assert!(!app.world().contains_resource::<Run>() && !files.iter().any(|file| file.exists()));
}

#[test]
fn replays_are_listed_off_the_frame_and_deleted_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 5);
    end_run_in(&mut app, Phase::GameOver);
    tap(&mut app, KeyCode::Escape);
    let scored = replays_in(folder.path()).remove(0);
    for number in 0..10_000 {
        fs::hard_link(&scored, folder.path().join(format!("replays/{number}.replay"))).unwrap();
    }
    let pad = plug_pad(&mut app);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Replays"]);
    assert!(app.world().resource::<ReplayList>().is_reading() && page(&app) == Some(Page::Replays));

    let mut left_after = |labels: &[&str]| {
        choose(&mut app, pad, labels);
        choose(&mut app, pad, &["Back", "Replays"]);
        replays_in(folder.path()).len()
    };
    assert_eq!(left_after(&["Delete all", "Keep"]), 10_001);
    assert_eq!(left_after(&["Page", "Thrash", "Delete", "Delete"]), 10_000);
    assert!(left_after(&["Delete all", "Delete"]) == 1 && scored.exists());
}

#[test]
fn a_restart_reloads_the_assets_and_a_fault_or_a_mistake_is_shown_during_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("patterns/l1/next-line.xml");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    let save = |steps: &str| {
        fs::write(&file, format!("<bulletml>\n<action label='top'>{steps}</action></bulletml>"))
    };
    save("<wait>9</wait>").unwrap();
    let mut app = launched(15, folder.path());
    app.insert_resource(game::Content::overlaid(folder.path()).unwrap());
    let mut shown_after = |steps: &str| {
        save(steps).unwrap();
        start_playing(
            &mut app,
            RunSetup { course: Course::Attack { stage: 0, attack: 1 }, ..default() },
        );
        frames(&mut app, 30);
        let notices = app.world().resource::<Notices>();
        notices.all[notices.dismissed..notices.urgent.max(notices.dismissed)].concat()
    };
    assert_eq!(shown_after("<wait>8</wait>"), "");
    assert!(shown_after("<wiat/>").contains("next-line.xml:2:21: unknown element"));
    let shown = shown_after("<actionRef label='top'/>");
    assert!(
        shown.contains("next-line.xml:2:21: more than 500000 steps") && !shown.contains("wiat")
    );
}
