//! From key and pad events to the simulation, through the whole UI.

use std::time::Duration;

use bevy::{
    ecs::system::RunSystemOnce,
    input::{
        ButtonState,
        gamepad::*,
        keyboard::{Key, KeyboardInput},
    },
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
};

use super::*;
use crate::{
    BulletPlugin, BulletRenderPlugin, Mode, audio,
    game::{Course, Ship},
    lab, pattern, render, storage,
    ui::{self, Screen},
};

/// The whole game, with a window that is never shown and no renderer.
fn launched(frames_per_second: u32, folder: &std::path::Path) -> App {
    let wgpu = WgpuSettings { backends: None, ..default() };
    let engine = DefaultPlugins
        .set(RenderPlugin { render_creation: wgpu.into(), ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::gilrs::GilrsPlugin>()
        .disable::<bevy::log::LogPlugin>();
    let mut app = App::new();
    app.add_plugins(engine)
        .insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / frames_per_second,
        ))
        .insert_resource(Screen::Title)
        .insert_resource(DataDir(folder.to_owned()))
        .add_plugins((
            BulletPlugin::default(),
            pattern::plugin,
            BulletRenderPlugin,
            render::draw_ripple,
        ))
        .add_plugins((game::plugin, lab::plugin, storage::plugin, audio::plugin, ui::plugin));
    app.world_mut().resource_mut::<Wanted>().experiment.bullets = 1_000;
    // egui cannot attach to a window that has no event loop.
    app.world_mut().resource_mut::<bevy_egui::EguiGlobalSettings>().auto_create_primary_context =
        false;
    app.finish();
    app.cleanup();
    frames(&mut app, 3);
    app
}

/// Nothing is saved until a setting changes or a game ends, so the folder need not outlive this.
fn playing(frames_per_second: u32) -> App {
    let mut app = launched(frames_per_second, tempfile::tempdir().unwrap().path());
    app.world_mut().resource_mut::<Wanted>().run =
        Some(RunSetup { course: Course::Stage(0), ..default() });
    frames(&mut app, 5);
    app
}

fn plug_pad(app: &mut App) -> Entity {
    let pad = app.world_mut().spawn_empty().id();
    let plugged =
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    app.world_mut().send_event(GamepadConnectionEvent::new(pad, plugged));
    app.update();
    pad
}

fn push(app: &mut App, pad: Entity, button: GamepadButton) {
    for value in [1.0, 0.0] {
        app.world_mut().send_event(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            pad, button, value,
        )));
        app.update();
    }
}

fn page(app: &App) -> Option<Page> {
    app.world().resource::<Menu>().trail.last().map(|&(page, _)| page)
}

/// Walks to each item in turn with the pad, and chooses it.
fn choose(app: &mut App, pad: Entity, labels: &[&str]) {
    for label in labels {
        let &(page, cursor) = app.world().resource::<Menu>().trail.last().expect(label);
        let items =
            app.world_mut().run_system_once(move |facts: pages::Facts| page.items(&facts)).unwrap();
        let index = items.iter().position(|item| item.label.starts_with(label)).expect(label);
        let way = if index < cursor { GamepadButton::DPadUp } else { GamepadButton::DPadDown };
        (0..index.abs_diff(cursor)).for_each(|_| push(app, pad, way));
        push(app, pad, GamepadButton::South);
    }
}

fn end_run_in(app: &mut App, phase: Phase) {
    let mut run = app.world_mut().resource_mut::<Run>();
    (run.phase, run.score) = (phase, 4_321);
    app.update();
    app.world_mut().resource_mut::<Menu>().grace = 0.0;
}

fn frames(app: &mut App, count: u32) {
    (0..count).for_each(|_| app.update());
}

fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
    app.world_mut().send_event(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
}

/// Pressed and released within one frame.
fn tap(app: &mut App, key_code: KeyCode) {
    key(app, key_code, ButtonState::Pressed);
    key(app, key_code, ButtonState::Released);
    app.update();
}

fn position(app: &App) -> Vec2 {
    app.world().resource::<Ship>().position
}

fn run(app: &App) -> &Run {
    app.world().resource()
}

fn is_paused(app: &mut App) -> bool {
    app.update();
    let before = run(app).tally.ticks;
    frames(app, 10);
    run(app).tally.ticks == before
}

#[test]
fn a_tapped_bomb_is_one_bomb_at_any_frame_rate() {
    for rate in [20, 60, 500] {
        let mut app = playing(rate);
        tap(&mut app, KeyCode::KeyX);
        frames(&mut app, rate * 6);
        assert_eq!(run(&app).tally.bombs_used, 1, "{rate}");
    }
}

#[test]
fn losing_focus_with_a_key_held_pauses_and_nothing_pressed_meanwhile_acts() {
    let mut app = playing(60);
    key(&mut app, KeyCode::ArrowLeft, ButtonState::Pressed);
    assert!(!is_paused(&mut app) && position(&app).x < -20.0);
    app.world_mut().send_event(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    app.world_mut().send_event(bevy::input::keyboard::KeyboardFocusLost);
    assert!(is_paused(&mut app));
    let stopped = position(&app);
    tap(&mut app, KeyCode::KeyX);
    tap(&mut app, KeyCode::Escape);
    assert!(!is_paused(&mut app));
    assert_eq!((position(&app), run(&app).tally.bombs_used), (stopped, 0));
}

#[test]
fn a_released_stick_stops_the_ship_and_an_unplugged_pad_pauses() {
    let mut app = playing(60);
    let pad = plug_pad(&mut app);
    let mut travel = |tilt: f32| {
        app.update();
        let event = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, tilt);
        app.world_mut().send_event(RawGamepadEvent::Axis(event));
        frames(&mut app, 2);
        let before = position(&app);
        frames(&mut app, 5);
        position(&app).x - before.x
    };
    assert!(travel(1.0) > 15.0);
    // A stick seldom comes back to exactly zero.
    assert_eq!(travel(0.1), 0.0);
    app.world_mut().send_event(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
    assert!(is_paused(&mut app));
}

#[test]
fn a_pad_alone_goes_from_launch_to_the_ending_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    let pad = plug_pad(&mut app);
    push(&mut app, pad, GamepadButton::Start);
    choose(&mut app, pad, &["Options", "Auto-fire", "Pad buttons", "Flush"]);
    push(&mut app, pad, GamepadButton::North);
    choose(&mut app, pad, &["Back", "Back", "Campaign", "Hard", "Launch"]);
    push(&mut app, pad, GamepadButton::North);
    frames(&mut app, 5);
    assert_eq!((run(&app).setup.difficulty, run(&app).tally.bombs_used), (Difficulty::Hard, 1));
    assert!(!app.world().resource::<crate::Table<crate::Shot>>().is_empty());

    end_run_in(&mut app, Phase::Ending);
    choose(&mut app, pad, &["Back to the title"]);
    assert!(page(&app).is_none() && app.world().contains_resource::<lab::Storm>());

    let again = launched(60, folder.path());
    assert_eq!(again.world().resource::<Settings>().pad.of(Control::Flush), [GamepadButton::North]);
    let best = again.world().resource::<Scores>().table(Course::Campaign, Difficulty::Hard).next();
    assert_eq!(best.map(|it| (it.points, it.cleared)), Some((4_321, true)));
}

#[test]
fn a_key_that_flies_the_ship_no_longer_works_the_panel() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    tap(&mut app, KeyCode::KeyB);
    app.world_mut().resource_mut::<Settings>().keys.rebind(Control::Left, KeyCode::KeyB);
    tap(&mut app, KeyCode::KeyB);
    assert_eq!(app.world().resource::<Wanted>().strategy.mode, Mode::Immediate);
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
            &["Scores", "Difficulty", "Back", "Options", "Keys", "Back", "Back", "Lab"],
        );
        push(app, pad, GamepadButton::Start);
        choose(app, pad, &["Practice", "L2", "Ping-Pong", "Normal"]);
        push(app, pad, GamepadButton::Start);
        choose(app, pad, &["Restart"]);
        frames(app, 4);
        assert!(app.world_mut().query::<&game::Hull>().iter(app.world()).count() > 0);
        end_run_in(app, Phase::OfferingContinue);
        choose(app, pad, &["Give up", "Play again"]);
        end_run_in(app, Phase::Ending);
        choose(app, pad, &["Back to the title"]);
        frames(app, 4);
        let world = app.world();
        [
            world.entities().len() as usize,
            world.resource::<Assets<Image>>().len(),
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<ColorMaterial>>().len(),
            world.resource::<Assets<audio::Speakers>>().len(),
        ]
    };
    // The first round loads the fonts.
    let first = round(&mut app);
    (0..50).for_each(|_| assert_eq!(round(&mut app), first));
}
