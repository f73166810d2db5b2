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
    // The Flush key closes the menu, and does no more.
    tap(&mut app, KeyCode::KeyX);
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

fn tap_typing(app: &mut App, key_code: KeyCode, logical_key: Key) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        key_typing(app, key_code, logical_key.clone(), state);
    }
    app.update();
}

#[test]
fn tapping_fire_as_the_last_life_goes_answers_nothing_until_it_has_stopped() {
    for (phase, expected) in
        [(Phase::OfferingContinue, Page::Continue), (Phase::GameOver, Page::Over)]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut app = launched(60, folder.path());
        start_playing(&mut app, default());
        for round in 0..12 {
            tap(&mut app, KeyCode::KeyZ);
            if round == 0 {
                app.world_mut().resource_mut::<Run>().phase = phase;
            }
            frames(&mut app, 20);
            assert_eq!((page(&app), run(&app).phase), (Some(expected), phase));
        }
        frames(&mut app, 40);
        tap(&mut app, KeyCode::KeyZ);
        frames(&mut app, 2);
        assert_eq!((page(&app), run(&app).phase), (None, Phase::Playing));
    }
}

#[test]
fn a_remapped_or_rebound_key_pauses_and_the_keypads_enter_confirms() {
    let mut app = playing(60);
    tap_typing(&mut app, KeyCode::CapsLock, Key::Escape);
    assert!(is_paused(&mut app));
    tap_typing(&mut app, KeyCode::NumpadEnter, Key::Enter);
    assert!(!is_paused(&mut app));
    app.world_mut().resource_mut::<Settings>().keys.rebind(Control::Pause, KeyCode::KeyP);
    for (key, pauses) in [(KeyCode::Escape, false), (KeyCode::KeyP, true), (KeyCode::KeyP, false)] {
        tap(&mut app, key);
        assert_eq!(is_paused(&mut app), pauses);
    }
}

#[test]
fn hints_and_hotkeys_go_by_what_is_written_on_the_keys() {
    let mut app = playing(60);
    tap_typing(&mut app, KeyCode::KeyZ, Key::Character("w".into()));
    let fire = |data: PageData| data.bound_to(ui::menu::page::Device::Keyboard, Control::Fire);
    assert_eq!(app.world_mut().run_system_once(fire).unwrap(), ["W", "Space"]);
    // On Dvorak, B is where N usually is.
    for (key, typed, mode) in
        [(KeyCode::KeyB, "x", Mode::Buffered), (KeyCode::KeyN, "b", Mode::Immediate)]
    {
        tap_typing(&mut app, key, Key::Character(typed.into()));
        assert_eq!(app.world().resource::<Switches>().strategy.mode, mode);
    }
}

#[test]
fn the_pad_that_was_used_last_flies() {
    let mut app = playing(60);
    let pads = [(); 2].map(|()| plug_pad(&mut app));
    for (pad, tilt) in [(pads[1], 1.0), (pads[0], -1.0)] {
        let event = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, tilt);
        app.world_mut().send_event(RawGamepadEvent::Axis(event));
        let before = position(&app).x;
        frames(&mut app, 6);
        assert!((position(&app).x - before) * tilt > 20.0);
    }
}

#[test]
fn f11_and_alt_enter_toggle_full_screen_and_choose_nothing() {
    let mut app = playing(60);
    tap(&mut app, KeyCode::F11);
    assert!(app.world().resource::<Settings>().fullscreen);
    tap(&mut app, KeyCode::Escape);
    key(&mut app, KeyCode::AltLeft, ButtonState::Pressed);
    tap(&mut app, KeyCode::Enter);
    assert!(!app.world().resource::<Settings>().fullscreen && is_paused(&mut app));
}
