//! Scores and replays, from the end of a run to watching it again.

use super::*;

fn played(app: &App) -> usize {
    app.world().resource::<Playback>().played
}

#[test]
fn a_run_with_a_continue_leaves_two_scores_whose_replay_plays_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(15, folder.path());
    let pad = plug_pad(&mut app);
    start_playing(&mut app, RunSetup { difficulty: Difficulty::Lunatic, ..default() });
    app.world_mut().resource_mut::<Settings>().auto_fire = true;
    for answer in ["Continue", "Give up"] {
        wait_for(&mut app, Page::Continue);
        choose(&mut app, pad, &[answer]);
    }
    wait_for(&mut app, Page::Over);
    let (score, deaths) = (app.world().resource::<Score>().points, stats(&app).total.deaths);
    drop(app);

    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    let stored = |app: &App| {
        app.world().resource::<Scores>().table(Course::Campaign, Difficulty::Lunatic).count()
    };
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Scores", "2."]);

    push(&mut app, pad, GamepadButton::South);
    assert!(is_paused(&mut app) && page(&app).is_none());
    let held_at = played(&app);
    push(&mut app, pad, GamepadButton::West);
    assert_eq!(played(&app), held_at + 1);
    (0..4).for_each(|_| push(&mut app, pad, GamepadButton::DPadRight));
    tap(&mut app, KeyCode::KeyO);
    tap(&mut app, KeyCode::Space);
    frames(&mut app, 9);
    assert!(played(&app).abs_diff(held_at + 144) <= 2);

    wait_for(&mut app, Page::Watched);
    let summary = app.world().resource::<Playback>().verdict.unwrap().unwrap();
    assert_eq!((summary.score, summary.deaths), (score, deaths));
    let (text, end) = (shown(&mut app), played(&app));
    let names = Vec::from_iter(text.lines().filter_map(|row| row.split('|').next()));
    assert!(names.iter().all(|a| names.iter().filter(|&b| a == b).count() == 1), "{text}");
    choose(&mut app, pad, &["Back ten"]);
    assert!(page(&app).is_none() && played(&app) < end - 300);
    wait_for(&mut app, Page::Watched);
    choose(&mut app, pad, &["Replays"]);
    assert_eq!((stored(&app), replays_in(folder.path()).len()), (2, 1));
    let scores = app.world().resource::<Scores>().table(Course::Campaign, Difficulty::Lunatic);
    assert_eq!(
        scores.filter(|it| it.assisted).map(|it| usize::from(it.continued)).sum::<usize>(),
        1
    );
}

#[test]
fn restarted_and_quit_runs_are_each_kept_and_a_long_list_has_pages() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    for _ in 0..12 {
        start_playing(&mut app, RunSetup { course: Course::Endless, ..default() });
        app.update();
    }
    app.world_mut().send_event(AppExit::Success);
    app.update();
    std::fs::write(folder.path().join("replays/torn.replay"), "CSREPLAY").unwrap();

    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    assert_eq!(app.world().resource::<Scores>().table(Course::Endless, default()).count(), 12);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Replays", "Page", "torn", "Watch"]);
    assert!(app.world().resource::<Notices>().all[0].contains("torn.replay is damaged"));
    choose(&mut app, pad, &["Back", "Thrash, Normal", "Watch"]);
    wait_for(&mut app, Page::Watched);
}

#[test]
fn practice_the_autopilot_and_changed_content_are_recorded_but_set_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    for (course, autopilot) in
        [(Course::Stage(0), false), (Course::Campaign, true), (Course::Campaign, false)]
    {
        start_playing(&mut app, RunSetup { course, autopilot, ..default() });
        app.world_mut().resource_mut::<game::Content>().is_custom =
            course.is_ranked() && !autopilot;
        end_run_in(&mut app, Phase::GameOver);
    }
    assert_eq!(replays_in(folder.path()).len(), 3);
    assert_eq!(*app.world().resource::<Scores>(), Scores::default());
}

#[test]
fn a_dropped_replay_is_copied_once_under_a_free_name_and_anything_else_is_refused() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), "tests/samples/v1/thrash.replay");
    let mut app = launched(60, folder.path());
    let (other, namesake) =
        ("tests/samples/v1/campaign.replay", folder.path().join("thrash.replay"));
    std::fs::copy(other, &namesake).unwrap();
    let namesake = namesake.to_str().unwrap();
    for path in [sample, "Cargo.toml", "missing.replay", "src", sample, namesake, other] {
        let (window, path_buf) = (Entity::PLACEHOLDER, path.into());
        app.world_mut().send_event(FileDragAndDrop::DroppedFile { window, path_buf });
        app.update();
    }
    let mut copies = replays_in(folder.path());
    copies.sort();
    assert_eq!(
        copies,
        ["thrash-2", "thrash"].map(|it| folder.path().join(format!("replays/{it}.replay")))
    );
    let contents = |path: &std::path::Path| std::fs::read(path).unwrap();
    assert!(
        copies.iter().map(|it| contents(it)).eq([other, sample].map(|it| contents(it.as_ref())))
    );
    assert_eq!(notice(&app), "campaign.replay is in Replays already.");
}
