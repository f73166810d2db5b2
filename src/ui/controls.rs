//! Keys and pad buttons: those that fly the ship, and the hotkeys for the switches.

use bevy::{ecs::system::SystemParam, prelude::*};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{
    Screen, Wanted,
    menu::{Menu, MenuSet},
};
use crate::{
    bullets::{Mode, Removal},
    game::{InputLatch, TickInput},
    lab::Layout,
    storage::{Control, Settings},
};

/// What can be held down.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Held {
    #[actionlike(DualAxis)]
    Stick,
    /// By `Control`.
    Button(u8),
}

/// The keys that are free to work the panel: not bound to flying, and not being chosen for it.
#[derive(SystemParam)]
pub(super) struct Hotkeys<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    settings: Res<'w, Settings>,
    menu: Res<'w, Menu>,
}

impl Hotkeys<'_> {
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.keys.just_pressed(key) && self.is_free(key)
    }

    pub fn held(&self, key: KeyCode) -> bool {
        (self.keys.pressed(key) || self.keys.just_pressed(key)) && self.is_free(key)
    }

    fn is_free(&self, key: KeyCode) -> bool {
        !self.settings.keys.uses(key) && !self.menu.is_rebinding()
    }
}

pub(super) fn plugin(app: &mut App) {
    let bind = bind.run_if(resource_changed::<Settings>).before(InputManagerSystem::Update);
    let read = (latch_input, flip_switches).after(InputManagerSystem::Update).before(MenuSet);
    app.add_plugins(InputManagerPlugin::<Held>::default())
        .init_resource::<ActionState<Held>>()
        .init_resource::<InputMap<Held>>()
        .add_systems(PreUpdate, (bind, read));
}

fn bind(settings: Res<Settings>, mut map: ResMut<InputMap<Held>>) {
    let stick = GamepadStick::LEFT.with_circle_deadzone(settings.dead_zone as f32 / 100.0);
    *map = InputMap::default().with_dual_axis(Held::Stick, stick);
    for control in Control::ALL {
        map.insert_one_to_many(Held::Button(control as u8), settings.keys.of(control).to_vec());
        map.insert_one_to_many(Held::Button(control as u8), settings.pad.of(control).to_vec());
    }
}

fn latch_input(
    held: Res<ActionState<Held>>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (menu, settings): (Res<Menu>, Res<Settings>),
    mut latch: ResMut<InputLatch>,
) {
    if menu.is_open() {
        return latch.hold(TickInput::default());
    }
    // An `ActionState` misses a tap that ends within one slow frame.
    let tapped = |control: Control| {
        keys.any_just_pressed(settings.keys.of(control).iter().copied())
            || pads.iter().any(|pad| pad.any_just_pressed(settings.pad.of(control).iter().copied()))
    };
    let down = |control: Control| held.pressed(&Held::Button(control as u8)) || tapped(control);
    let axis = |less: Control, more: Control| f32::from(down(more)) - f32::from(down(less));
    let steps = Vec2::new(axis(Control::Left, Control::Right), axis(Control::Down, Control::Up));
    // With auto-fire, the button holds fire instead.
    let fire = u8::from(down(Control::Fire) != settings.auto_fire) * TickInput::FIRE;
    let focus = u8::from(down(Control::Focus)) * TickInput::FOCUS;
    latch.hold(TickInput::new(steps + held.axis_pair(&Held::Stick), fire | focus));
    latch.press(u8::from(tapped(Control::Flush)) * TickInput::BOMB);
}

fn flip_switches(hotkeys: Hotkeys, screen: Res<Screen>, mut wanted: ResMut<Wanted>) {
    fn flip<T: PartialEq>(pressed: bool, value: &mut T, usual: T, other: T) {
        if pressed {
            *value = if *value == usual { other } else { usual };
        }
    }
    let [mode, removal, layout] =
        [KeyCode::KeyB, KeyCode::KeyO, KeyCode::KeyH].map(|key| hotkeys.pressed(key));
    flip(mode, &mut wanted.strategy.mode, Mode::Buffered, Mode::Immediate);
    flip(removal, &mut wanted.strategy.removal, Removal::Ordered, Removal::Swap);
    flip(
        layout && screen.runs_lab(),
        &mut wanted.experiment.layout,
        Layout::Columns,
        Layout::Boxed,
    );
}
