//! From keys and pads to the input of the next tick.

use bevy::prelude::*;

use super::{keyboard::KeyboardOwner, screen::InputStep};
use crate::{
    game::{InputLatch, TickInput},
    storage::{Control, Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyboardOwner>()
        .add_systems(PreUpdate, latch_input.in_set(InputStep::Play));
}

fn latch_input(
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (owner, settings): (Res<KeyboardOwner>, Res<Settings>),
    mut latch: ResMut<InputLatch>,
) {
    if *owner != KeyboardOwner::Play {
        return latch.hold(TickInput::default());
    }
    let pad = pads.iter().next();
    let keys_of = |control| settings.keys.of(control).iter().copied();
    let buttons_of = |control| settings.pad.of(control).iter().copied();
    let tapped = |control| {
        keys.any_just_pressed(keys_of(control))
            || pads.iter().any(|pad| pad.any_just_pressed(buttons_of(control)))
    };
    // A tap can end within one slow frame.
    let down = |control| {
        keys.any_pressed(keys_of(control))
            || pad.is_some_and(|pad| pad.any_pressed(buttons_of(control)))
            || tapped(control)
    };
    let axis = |less: Control, more: Control| f32::from(down(more)) - f32::from(down(less));
    let steps = Vec2::new(axis(Control::Left, Control::Right), axis(Control::Down, Control::Up));
    let stick = past_dead_zone(pad.map_or(Vec2::ZERO, Gamepad::left_stick), settings.dead_zone);
    // With auto-fire, the button holds fire instead.
    let fire = u8::from(down(Control::Fire) != settings.auto_fire) * TickInput::FIRE;
    let focus = u8::from(down(Control::Focus)) * TickInput::FOCUS;
    latch.hold(TickInput::new(steps + stick, fire | focus));
    latch.press(u8::from(tapped(Control::Flush)) * TickInput::BOMB);
}

/// The travel outside the dead zone is stretched to go from 0 to 1.
fn past_dead_zone(stick: Vec2, percent: u32) -> Vec2 {
    let dead = percent as f32 / 100.0;
    stick.normalize_or_zero() * ((stick.length() - dead) / (1.0 - dead)).clamp(0.0, 1.0)
}
