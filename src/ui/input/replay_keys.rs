//! The keys and buttons that control a replay, and their names.

use bevy::prelude::*;

use super::key_names::short_name;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Press {
    Freeze,
    Step,
    Slower,
    Faster,
    Back,
    Forward,
    TakeOver,
}

pub(crate) const PRESSES: [(Press, KeyCode, GamepadButton); 7] = [
    (Press::Freeze, KeyCode::Space, GamepadButton::South),
    (Press::Step, KeyCode::KeyN, GamepadButton::West),
    (Press::Slower, KeyCode::ArrowLeft, GamepadButton::DPadLeft),
    (Press::Faster, KeyCode::ArrowRight, GamepadButton::DPadRight),
    (Press::Back, KeyCode::ArrowDown, GamepadButton::DPadDown),
    (Press::Forward, KeyCode::ArrowUp, GamepadButton::DPadUp),
    (Press::TakeOver, KeyCode::KeyT, GamepadButton::North),
];

/// The names of the keys for `presses`, and the names of their pad buttons.
pub(crate) fn names(presses: &[Press]) -> (String, String) {
    let bound = || PRESSES.iter().filter(|(press, ..)| presses.contains(press));
    let keys: Vec<_> = bound().map(|(_, key, _)| short_name(key)).collect();
    let buttons: String = bound().map(|(.., button)| short_name(button)).collect();
    (keys.join(" "), if buttons.starts_with("D-pad") { "D-pad".to_owned() } else { buttons })
}

#[cfg(test)]
mod tests {
    use super::{Press::*, names};

    #[test]
    fn a_pair_of_directions_is_named_as_the_d_pad() {
        assert_eq!(names(&[Slower, Faster]), ("Left Right".into(), "D-pad".into()));
        assert_eq!(super::short_name(super::GamepadButton::DPadUp), "D-pad up");
        assert_eq!(names(&[TakeOver]), ("T".into(), "North".into()));
    }
}
