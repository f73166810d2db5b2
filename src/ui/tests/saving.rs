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
    let verdict =
        game::headless::verify(replay_file::load(replay).unwrap().into(), default()).result;
    assert_eq!(verdict.map(|it| (it.score, it.ticks)), Ok(reached));
}

fn reached(app: &App) -> (u64, u32) {
    (app.world().resource::<Score>().points, run(app).ticks)
}

/// What the folder's one replay reaches when it is played again.
fn verified(folder: &Path) -> (u64, u32) {
    let [replay] = &replays_in(folder)[..] else { panic!("expected one replay") };
    let summary = game::headless::verify(replay_file::load(replay).unwrap().into(), default())
        .result
        .unwrap();
    (summary.score, summary.ticks)
}

fn quit(app: &mut App) {
    app.world_mut().send_event(AppExit::Success);
    app.update();
}

/// Leaves a cut-off run in the folder, and returns what it had reached.
fn cut_off(folder: &Path) -> (u64, u32) {
    let mut app = in_thrash(folder, 40);
    let reached = reached(&app);
    // All that Bevy does when the event loop ends.
    app.world_mut().clear_all();
    reached
}

#[test]
fn a_world_that_is_dropped_with_no_exit_event_keeps_a_score_that_its_replay_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let reached = cut_off(folder.path());
    let app = launched(60, folder.path());
    assert_eq!((page(&app), scores(&app)), (Some(Page::Unfinished), vec![reached]));
    assert_eq!(verified(folder.path()), reached);
}

#[test]
fn a_panic_in_the_middle_of_a_tick_leaves_the_run_resumable_from_the_tick_before() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 40);
    let before = reached(&app);
    let fail = |world: &mut World| {
        world.resource_scope(|_, _: Mut<Score>| panic!("this test's own panic"));
    };
    app.add_systems(crate::bullets::Tick, fail.in_set(game::GameSet).ambiguous_with_all());
    let tick = std::panic::AssertUnwindSafe(|| crate::bullets::run_one_tick(app.world_mut()));
    assert!(std::panic::catch_unwind(tick).is_err());
    storage::save_replay(app.world_mut());
    assert_eq!(verified(folder.path()), before);

    let mut again = launched(60, folder.path());
    assert_eq!(scores(&again), [before]);
    tap(&mut again, KeyCode::Enter);
    wait_for(&mut again, Page::Pause);
    assert_eq!(reached(&again), before);
}

#[test]
fn an_exit_after_the_last_save_does_not_end_the_offer() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 5);
    storage::save_replay(app.world_mut());
    quit(&mut app);
    assert_eq!(page(&launched(60, folder.path())), Some(Page::Unfinished));
}

#[test]
fn the_offer_stays_on_the_menu_until_it_is_discarded_and_the_score_stays_after_that() {
    let folder = tempfile::tempdir().unwrap();
    let reached = cut_off(folder.path());
    let mut app = launched(60, folder.path());
    tap(&mut app, KeyCode::Escape);
    assert_eq!(page(&app), None);
    quit(&mut app);

    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    choose(&mut app, pad, &["Decide later"]);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Scores"]);
    assert!(shown(&mut app).contains("cut off"));
    choose(&mut app, pad, &["Back", "Cut-off run", "Discard"]);
    assert!(page(&app) == Some(Page::Main) && !shown(&mut app).contains("Cut-off"));
    choose(&mut app, pad, &["Scores"]);
    assert!(!shown(&mut app).contains("cut off") && notice(&app).is_empty());

    let app = launched(60, folder.path());
    assert_eq!((page(&app), scores(&app)), (None, vec![reached]));
    assert_eq!(fs::read_dir(folder.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn each_of_several_cut_off_runs_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let mut apps = [Course::Campaign, Course::Stage(1)].map(|course| {
        let mut app = launched(15, folder.path());
        start_playing(&mut app, RunSetup { course, ..default() });
        frames(&mut app, 3);
        app
    });
    apps.iter_mut().for_each(|app| app.world_mut().clear_all());
    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    assert!(shown(&mut app).contains("L2"));
    choose(&mut app, pad, &["Run", "Discard"]);
    assert!(shown(&mut app).contains("L2") && !shown(&mut app).contains("1 / 2"));
    choose(&mut app, pad, &["Resume"]);
    wait_for(&mut app, Page::Pause);
    assert_eq!(run(&app).setup.course, Course::Stage(1));
}

#[test]
fn a_run_is_resumed_by_one_copy_only_and_the_other_never_brings_its_old_score_back() {
    let folder = tempfile::tempdir().unwrap();
    cut_off(folder.path());
    let [mut first, mut second] = [(); 2].map(|()| launched(15, folder.path()));
    tap(&mut first, KeyCode::Enter);
    tap(&mut second, KeyCode::Enter);
    assert!(notice(&second).contains("another copy") && page(&second).is_none());
    wait_for(&mut first, Page::Pause);
    tap(&mut first, KeyCode::Enter);
    frames(&mut first, 9);
    quit(&mut first);

    start_playing(&mut second, RunSetup { course: Course::Endless, ..default() });
    frames(&mut second, 3);
    quit(&mut second);
    assert_eq!(scores(&launched(60, folder.path())), [reached(&first)]);
}

#[test]
fn a_score_that_is_ahead_of_its_cut_off_replay_gives_way_to_the_resumed_runs() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 20);
    tap(&mut app, KeyCode::Escape);
    frames(&mut app, 2);
    storage::read_records(app.world_mut());
    // Earlier releases stored the score of the last frame beside the replay of the last save.
    let behind = as_if_killed(folder.path());
    tap(&mut app, KeyCode::Escape);
    frames(&mut app, 3);
    tap(&mut app, KeyCode::KeyX);
    frames(&mut app, 15);
    quit(&mut app);
    fs::copy(folder.path().join("scores.toml"), behind.path().join("scores.toml")).unwrap();

    let mut again = launched(15, behind.path());
    assert_eq!(scores(&again), [reached(&app)]);
    tap(&mut again, KeyCode::Enter);
    wait_for(&mut again, Page::Pause);
    quit(&mut again);
    assert!(reached(&again).0 < reached(&app).0);
    assert_eq!(scores(&launched(60, behind.path())), [verified(behind.path())]);
}

#[test]
fn pausing_while_a_run_catches_up_offers_only_what_works_and_leaving_keeps_the_offer() {
    let folder = tempfile::tempdir().unwrap();
    cut_off(folder.path());
    let mut app = launched(5_000, folder.path());
    let pad = plug_pad(&mut app);
    tap(&mut app, KeyCode::Enter);
    tap(&mut app, KeyCode::Escape);
    let words = shown(&mut app);
    assert!(words.contains("catching up") && !words.contains("Restart") && !words.contains("Seek"));
    choose(&mut app, pad, &["Back to the title"]);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Cut-off run", "Resume"]);
    wait_for(&mut app, Page::Pause);
    assert_eq!(reached(&app), verified(folder.path()));
}

#[test]
fn what_cannot_be_saved_is_saved_as_soon_as_it_can_be() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("data");
    // A file in the folder's place fails every write, as a full disk does, even for root.
    fs::write(&folder, "").unwrap();
    let mut app = launched(15, &folder);
    tap(&mut app, KeyCode::F1);
    start_playing(
        &mut app,
        RunSetup { course: Course::Attack { stage: 0, attack: 1 }, ..default() },
    );
    frames(&mut app, 32);
    for _ in 0..3 {
        let setup = RunSetup { course: Course::Endless, difficulty: Difficulty::Easy, ..default() };
        start_playing(&mut app, setup);
        frames(&mut app, 3);
    }
    tap(&mut app, KeyCode::Escape);
    frames(&mut app, 2);
    assert!(scores(&app).len() == 2 && notice(&app).contains("cannot be saved"));

    fs::remove_file(&folder).unwrap();
    wait_until(&mut app, "the saves", |app| notice(app).contains("works again"));
    let killed = as_if_killed(&folder);
    assert_eq!(
        (replays_in(killed.path()).len(), scores(&launched(60, killed.path())).len()),
        (4, 1)
    );
    quit(&mut app);
    let again = launched(60, &folder);
    assert_eq!((page(&again), notice(&again), scores(&again).len()), (None, "", 3));
    let history = again.world().resource::<storage::History>();
    assert_eq!(history.of("Next Line", default(), default()).map(|it| it.tries), Some(1));
    assert!(!again.world().resource::<Settings>().show_panel);
}

#[test]
fn a_score_that_cannot_be_stored_by_a_clean_exit_is_stored_at_the_next_launch_as_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = in_thrash(folder.path(), 5);
    let path = folder.path().join("scores.toml");
    fs::write(&path, "version = 2").unwrap();
    quit(&mut app);
    let reached = reached(&app);
    drop(app);
    fs::remove_file(path).unwrap();
    let app = launched(60, folder.path());
    assert_eq!((page(&app), notice(&app), scores(&app)), (None, "", vec![reached]));
    assert_eq!(fs::read_dir(folder.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn nothing_that_a_score_names_is_deleted_however_late_it_was_set_or_if_scores_are_unreadable() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    quit(&mut in_thrash(elsewhere.path(), 5));
    let scored = replays_in(elsewhere.path()).remove(0);
    let replays = [scored.file_name().unwrap(), "unscored.replay".as_ref()];
    let replays = replays.map(|name| folder.path().join("replays").join(name));
    fs::create_dir(folder.path().join("replays")).unwrap();
    replays.iter().for_each(|copy| _ = fs::copy(&scored, copy).unwrap());

    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Replays"]);
    let sound = fs::read_to_string(elsewhere.path().join("scores.toml")).unwrap();
    for (text, left, said) in [
        ("version = 2", [true, true], "Nothing was deleted"),
        (&sound, [true, false], "Kept 1 replay "),
    ] {
        choose(&mut app, pad, &["Delete all"]);
        fs::write(folder.path().join("scores.toml"), text).unwrap();
        choose(&mut app, pad, &["Delete"]);
        wait_until(&mut app, said, |app| notice(app).starts_with(said));
        assert_eq!(replays.each_ref().map(|it| it.exists()), left);
    }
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
        notices.waiting.iter().filter(|it| it.is_urgent).map(|it| &*it.text).collect::<String>()
    };
    assert_eq!(shown_after("<wait>8</wait>"), "");
    assert!(shown_after("<wiat/>").contains("next-line.xml:2:21: unknown element"));
    let shown = shown_after("<actionRef label='top'/>");
    assert!(
        shown.contains("next-line.xml:2:21: more than 500000 steps") && !shown.contains("wiat")
    );
}
