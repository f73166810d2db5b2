//! Keys and sticks, during play.

use super::*;

#[test]
fn a_tapped_bomb_is_one_bomb_at_any_frame_rate() {
    for rate in [20, 60, 500] {
        let mut app = playing(rate);
        tap(&mut app, KeyCode::KeyX);
        frames(&mut app, rate * 6);
        assert_eq!(stats(&app).total.bombs_used, 1, "{rate}");
    }
}

#[test]
fn losing_focus_with_a_key_held_pauses_and_nothing_pressed_meanwhile_acts() {
    let mut app = playing(60);
    key(&mut app, KeyCode::ArrowLeft, ButtonState::Pressed);
    // A window starts without focus.
    for focused in [false, true] {
        app.world_mut().send_event(WindowFocused { window: Entity::PLACEHOLDER, focused });
        assert!(!is_paused(&mut app) && position(&app).x < -20.0);
    }
    app.world_mut().send_event(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    app.world_mut().send_event(bevy::input::keyboard::KeyboardFocusLost);
    assert!(is_paused(&mut app));
    let stopped = position(&app);
    tap(&mut app, KeyCode::KeyX);
    tap(&mut app, KeyCode::Escape);
    assert!(!is_paused(&mut app));
    assert_eq!((position(&app), stats(&app).total.bombs_used), (stopped, 0));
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
fn a_key_that_flies_the_ship_no_longer_works_the_panel() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launched(60, folder.path());
    tap(&mut app, KeyCode::KeyB);
    app.world_mut().resource_mut::<Settings>().keys.rebind(Control::Left, KeyCode::KeyB);
    tap(&mut app, KeyCode::KeyB);
    assert_eq!(app.world().resource::<Switches>().strategy.mode, Mode::Immediate);
}
