//! Working the open menu by keys and pad.

use bevy::prelude::*;

use super::{
    items::PageData,
    page::{Choice, Device, Page},
    state::{Menu, OpenPage},
};
use crate::{
    storage::Settings,
    ui::{Screen, sounds::Sound},
};

/// How far a stick must lean to count as a press.
const LEAN: f32 = 0.6;

pub(super) fn navigate(
    mut menu: ResMut<Menu>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
    data: PageData,
    mut sounds: EventWriter<Sound>,
    mut leaning: Local<IVec2>,
) {
    use {GamepadButton as Pad, KeyCode as Key};
    let pressed = |any_key: &[Key], any_button: &[Pad]| {
        keys.any_just_pressed(any_key.iter().copied())
            || pads.iter().any(|pad| pad.any_just_pressed(any_button.iter().copied()))
    };
    let stick: Vec2 = pads.iter().map(Gamepad::left_stick).sum();
    let lean = (stick / LEAN).as_ivec2().signum();
    let flick =
        if std::mem::replace(&mut *leaning, lean) == IVec2::ZERO { lean } else { IVec2::ZERO };
    menu.grace = (menu.grace - time.delta_secs()).max(0.0);
    if menu.is_rebinding() || menu.grace > 0.0 {
        return;
    }
    let Some(&OpenPage { page, cursor, part }) = menu.pages.last() else {
        if *screen.get() == Screen::Playing && pressed(&[Key::Escape], &[Pad::Start]) {
            menu.choice = Some(Choice::Open(Page::Pause));
        } else if screen.runs_lab()
            && pressed(&[Key::Enter, Key::Escape], &[Pad::Start, Pad::South])
        {
            menu.choice = Some(Choice::Open(Page::Main));
        }
        return;
    };
    let items = page.items(part, &data);
    let down = pressed(&[Key::ArrowDown, Key::KeyS], &[Pad::DPadDown]) || flick.y < 0;
    let up = pressed(&[Key::ArrowUp, Key::KeyW], &[Pad::DPadUp]) || flick.y > 0;
    let more = pressed(&[Key::ArrowRight, Key::KeyD], &[Pad::DPadRight]) || flick == IVec2::X;
    let less = pressed(&[Key::ArrowLeft, Key::KeyA], &[Pad::DPadLeft]) || flick == IVec2::NEG_X;
    let cursor = (cursor + items.len() + usize::from(down) - usize::from(up)) % items.len();
    menu.point_at(cursor, &mut sounds);
    let current = items[cursor].choice;
    if pressed(&[Key::Enter, Key::KeyZ, Key::Space], &[Pad::South]) {
        menu.choice = Some(current);
    } else if pressed(&[Key::Escape], &[Pad::East, Pad::Start]) {
        menu.choice = page.escape();
    } else if let (Choice::Adjust(stepper, _), true) = (current, more != less) {
        menu.choice = Some(Choice::Adjust(stepper, more));
    }
}

/// Gives the next key or button to the control that is waiting for one.
pub(super) fn capture(
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    pads: Query<&Gamepad>,
) {
    let Some((device, control)) = menu.rebinding else { return };
    let key = keys.get_just_pressed().next().copied();
    let button = pads.iter().find_map(|pad| pad.get_just_pressed().next().copied());
    match (device, key, button) {
        // These work the menus, so they cannot be given away.
        (_, Some(KeyCode::Escape | KeyCode::Enter), _) | (_, _, Some(GamepadButton::Start)) => {}
        (_, Some(KeyCode::Unidentified(_)), _) => {}
        (Device::Keyboard, Some(key), _) => settings.keys.rebind(control, key),
        (Device::Pad, _, Some(button)) => settings.pad.rebind(control, button),
        (_, None, None) if !mouse.just_pressed(MouseButton::Left) => return,
        _ => {}
    }
    menu.rebinding = None;
}
