//! Keys and pad buttons: those that fly the ship, and the hotkeys for the switches.

use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{
    Wanted,
    menu::{Menu, MenuSet},
    wanted::ApplySet,
};
use crate::{
    bullets::{Mode, Removal},
    game::{InputLatch, TickInput},
    lab::Layout,
};

const DEAD_ZONE: f32 = 0.18;
const BOMB_KEY: KeyCode = KeyCode::KeyX;
const BOMB_BUTTON: GamepadButton = GamepadButton::East;

/// What can be held down.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Held {
    #[actionlike(DualAxis)]
    Move,
    Fire,
    Focus,
}

pub(super) fn plugin(app: &mut App) {
    let bindings = InputMap::default()
        .with_dual_axis(Held::Move, VirtualDPad::arrow_keys())
        .with_dual_axis(Held::Move, VirtualDPad::wasd())
        .with_dual_axis(Held::Move, VirtualDPad::dpad())
        .with_dual_axis(Held::Move, GamepadStick::LEFT.with_circle_deadzone(DEAD_ZONE))
        .with_one_to_many(Held::Fire, [KeyCode::KeyZ, KeyCode::Space])
        .with(Held::Fire, GamepadButton::South)
        .with_one_to_many(Held::Focus, [KeyCode::ShiftLeft, KeyCode::ShiftRight])
        .with_one_to_many(Held::Focus, [GamepadButton::LeftTrigger, GamepadButton::RightTrigger]);
    let read = (latch_input, flip_switches)
        .after(InputManagerSystem::Update)
        .before(MenuSet)
        .before(ApplySet);
    app.add_plugins(InputManagerPlugin::<Held>::default())
        .init_resource::<ActionState<Held>>()
        .insert_resource(bindings)
        .add_systems(PreUpdate, read);
}

/// Presses come from `ButtonInput`: an `ActionState` misses a tap that ends within one slow frame.
fn latch_input(
    held: Res<ActionState<Held>>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    menu: Res<Menu>,
    mut latch: ResMut<InputLatch>,
) {
    if menu.is_open() {
        return latch.hold(TickInput::default());
    }
    let button = |action: Held, bit: u8| if held.pressed(&action) { bit } else { 0 };
    let buttons = button(Held::Fire, TickInput::FIRE) | button(Held::Focus, TickInput::FOCUS);
    latch.hold(TickInput::new(held.axis_pair(&Held::Move), buttons));
    if keys.just_pressed(BOMB_KEY) || pads.iter().any(|pad| pad.just_pressed(BOMB_BUTTON)) {
        latch.press(TickInput::BOMB);
    }
}

fn flip_switches(keys: Res<ButtonInput<KeyCode>>, mut wanted: ResMut<Wanted>) {
    fn flip<T: PartialEq>(value: &mut T, usual: T, other: T) {
        *value = if *value == usual { other } else { usual };
    }
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyB => flip(&mut wanted.strategy.mode, Mode::Buffered, Mode::Immediate),
            KeyCode::KeyO => flip(&mut wanted.strategy.removal, Removal::Ordered, Removal::Swap),
            KeyCode::KeyH => flip(&mut wanted.experiment.layout, Layout::Columns, Layout::Boxed),
            _ => {}
        }
    }
}
