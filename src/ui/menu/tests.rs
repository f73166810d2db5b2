//! From key and pad events to the simulation, with no window.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{GamepadConnection, RawGamepadAxisChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardInput},
    },
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::*;
use crate::{
    BulletPlugin,
    game::{Course, Ship},
    pattern,
    ui::{controls, wanted},
};

fn playing(frames_per_second: u32) -> App {
    let mut app = App::new();
    app.add_plugins((
        TimePlugin,
        InputPlugin,
        BulletPlugin::default(),
        pattern::plugin,
        game::plugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / frames_per_second))
    .insert_resource(Screen::Playing)
    .add_event::<WindowFocused>()
    .add_plugins((wanted::plugin, controls::plugin, logic));
    game::start_run(app.world_mut(), RunSetup { course: Course::Stage(0), ..default() });
    frames(&mut app, 5);
    app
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
    let pad = app.world_mut().spawn_empty().id();
    let plugged =
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    app.world_mut().send_event(GamepadConnectionEvent::new(pad, plugged));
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
fn every_attack_can_be_reached_from_the_practice_menu() {
    let content = Content::default();
    let choices =
        |page: Page| page.items(&content, default(), None).into_iter().map(|(_, choice)| choice);
    let pages = choices(Page::Stages)
        .filter_map(|it| if let Choice::Open(page) = it { Some(page) } else { None });
    let attacks =
        pages.flat_map(choices).filter(|it| matches!(it, Choice::Play(Course::Attack { .. })));
    assert_eq!(
        attacks.count(),
        content.stages.iter().map(|stage| stage.attacks().count()).sum::<usize>()
    );
}
