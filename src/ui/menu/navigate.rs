//! Working the open menu by keys and pad.

use bevy::prelude::*;

use super::{
    page::{Choice, Page, Stepper},
    page_data::PageData,
    state::{Menu, OpenPage},
};
use crate::{
    storage::Control,
    ui::{Screen, input::keyboard::Inputs, sounds::Sound},
};

/// How far a stick must lean to count as a press.
const LEAN: f32 = 0.6;

/// A fire button cannot choose a menu item until it has been left alone for this long.
const FIRE_REST_SECONDS: f32 = 0.7;

#[derive(Default)]
pub(super) struct Memory {
    leaning: IVec2,
    /// Seconds until a fire button may choose. Each press restarts the wait, so a player who is
    /// still tapping fire never answers a page by accident.
    fire_rest: f32,
}

pub(super) fn navigate(
    mut menu: ResMut<Menu>,
    inputs: Inputs,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
    data: PageData,
    mut sounds: EventWriter<Sound>,
    mut memory: Local<Memory>,
) {
    use {GamepadButton as Pad, KeyCode as Key};
    let pressed = |keys: &[Key], buttons: &[Pad]| inputs.any_tapped(keys, buttons);
    let pads = || inputs.pads.iter().map(|(_, pad)| pad);
    let lean = (pads().map(Gamepad::left_stick).sum::<Vec2>() / LEAN).as_ivec2().signum();
    let was_leaning = std::mem::replace(&mut memory.leaning, lean) != IVec2::ZERO;
    let flick = if was_leaning { IVec2::ZERO } else { lean };

    let is_playing = *screen.get() == Screen::Playing;
    let is_flying = is_playing && !menu.is_open() && data.playback.is_none();
    let is_still_firing =
        inputs.down(Control::Fire, pads()) && (is_flying || memory.fire_rest > 0.0);
    memory.fire_rest =
        if is_still_firing { FIRE_REST_SECONDS } else { memory.fire_rest - time.delta_secs() };
    menu.grace = (menu.grace - time.delta_secs()).max(0.0);
    if menu.is_rebinding() || menu.grace > 0.0 {
        return;
    }
    // Alt+Enter is for full screen.
    let enter = pressed(&[Key::Enter, Key::NumpadEnter], &[]) && !inputs.is_alt_held();
    let Some(&OpenPage { page, cursor, part }) = menu.pages.last() else {
        if is_playing && inputs.tapped(Control::Pause) {
            menu.choice = Some(Choice::Open(Page::Pause));
        } else if screen.runs_lab() && (enter || pressed(&[Key::Escape], &[Pad::Start, Pad::South]))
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
    let chose = enter || pressed(&[Key::KeyZ, Key::Space], &[Pad::South]);
    if chose && !(is_still_firing && inputs.tapped(Control::Fire)) {
        menu.choice = Some(current);
    } else if pressed(&[Key::Escape], &[Pad::East, Pad::Start])
        || page == Page::Pause && inputs.tapped(Control::Pause)
    {
        menu.choice = page.escape();
    } else if inputs.tapped(Control::Flush)
        && page.escape() == Some(Choice::Back)
        && !(up || down || more || less)
    {
        // Flush goes back too, but not from a page that the game opened: it may be a late press.
        menu.choice = Some(Choice::Back);
    } else if let (Choice::Adjust(stepper, _), true) = (current, more != less) {
        menu.choice = Some(Choice::Adjust(stepper, more));
    } else if let (Page::Difficulty(_), true) = (page, more != less) {
        menu.choice = Some(Choice::Adjust(Stepper::Ship, more));
    }
}
