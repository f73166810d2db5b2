//! Going round the screens with a pad.

use super::*;

#[test]
fn a_pad_alone_goes_from_launch_to_the_ending_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Options", "Assists", "Auto-fire", "Back", "Pad buttons", "Flush"]);
    push(&mut app, pad, GamepadButton::North);
    choose(&mut app, pad, &["Back", "Back", "Campaign", "Hard", "Launch"]);
    push(&mut app, pad, GamepadButton::North);
    frames(&mut app, 5);
    assert_eq!((run(&app).setup.difficulty, stats(&app).total.bombs_used), (Difficulty::Hard, 1));
    assert!(!app.world().resource::<crate::bullets::Table<crate::bullets::Shot>>().is_empty());

    end_run_in(&mut app, Phase::Ending);
    choose(&mut app, pad, &["Back to the title"]);
    assert!(page(&app).is_none() && app.world().contains_resource::<lab::Storm>());

    let again = launched(60, folder.path());
    assert_eq!(again.world().resource::<Settings>().pad.of(Control::Flush), [GamepadButton::North]);
    let best = again.world().resource::<Scores>().table(Course::Campaign, Difficulty::Hard).next();
    assert_eq!(best.map(|it| (it.points, it.cleared)), Some((4_321, true)));
}

#[test]
fn fifty_rounds_of_every_screen_leave_no_entity_or_asset_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    app.world_mut().resource_mut::<Settings>().seen_controls = true;
    let pad = plug_pad(&mut app);
    let round = |app: &mut App| {
        push(app, pad, GamepadButton::Start);
        choose(
            app,
            pad,
            &[
                "Scores",
                "Difficulty",
                "Back",
                "Replays",
                "Back",
                "Options",
                "Keys",
                "Back",
                "Back",
                "Lab",
            ],
        );
        push(app, pad, GamepadButton::Start);
        choose(app, pad, &["Practice", "L2", "Ping-Pong", "Normal"]);
        push(app, pad, GamepadButton::Start);
        choose(app, pad, &["Restart"]);
        frames(app, 4);
        assert!(app.world_mut().query::<&game::Opponent>().iter(app.world()).count() > 0);
        end_run_in(app, Phase::OfferingContinue);
        choose(app, pad, &["Give up"]);
        wait_for(app, Page::Over);
        choose(app, pad, &["Play again"]);
        end_run_in(app, Phase::Ending);
        choose(app, pad, &["Watch the replay"]);
        push(app, pad, GamepadButton::Start);
        choose(app, pad, &["Back to the title"]);
        frames(app, 4);
        let world = app.world();
        [
            world.entities().len() as usize,
            world.resource::<Assets<Image>>().len(),
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<ColorMaterial>>().len(),
        ]
    };
    // The first round loads the fonts.
    let first = round(&mut app);
    (0..50).for_each(|_| assert_eq!(round(&mut app), first));
}
