//! Which keys and pad buttons do what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Control {
    Up,
    Down,
    Left,
    Right,
    Fire,
    Focus,
    Flush,
}

impl Control {
    pub const ALL: [Self; 7] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::Fire, Self::Focus, Self::Flush];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings<T>(BTreeMap<Control, Vec<T>>);

impl<T: Copy + PartialEq> Bindings<T> {
    fn from_lists(lists: [&[T]; Control::ALL.len()]) -> Self {
        Self(Control::ALL.into_iter().zip(lists.map(<[T]>::to_vec)).collect())
    }

    pub fn of(&self, control: Control) -> &[T] {
        self.0.get(&control).map_or(&[], Vec::as_slice)
    }

    pub fn uses(&self, input: T) -> bool {
        self.0.values().any(|inputs| inputs.contains(&input))
    }

    /// Makes `input` the one for `control`. A control that is left with none takes the old ones.
    pub fn rebind(&mut self, control: Control, input: T) {
        let mut freed = self.0.remove(&control).unwrap_or_default();
        freed.retain(|&old| old != input);
        for inputs in self.0.values_mut().filter(|inputs| inputs.contains(&input)) {
            inputs.retain(|&other| other != input);
            if inputs.is_empty() {
                *inputs = std::mem::take(&mut freed);
            }
        }
        self.0.insert(control, vec![input]);
    }
}

impl<T: Copy + PartialEq + std::fmt::Debug> Bindings<T> {
    /// `Z, Space`.
    pub fn describe(&self, control: Control) -> String {
        let name = |input: &T| {
            // Bevy calls a bumper `Trigger`, and a trigger `Trigger2`.
            let full =
                format!("{input:?}").replace("Trigger", "Bumper").replace("Bumper2", "Trigger");
            ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|it| full.strip_prefix(it))
                .unwrap_or(&full)
                .to_owned()
        };
        self.of(control).iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

impl Default for Bindings<KeyCode> {
    fn default() -> Self {
        use KeyCode::*;
        Self::from_lists([
            &[ArrowUp, KeyW],
            &[ArrowDown, KeyS],
            &[ArrowLeft, KeyA],
            &[ArrowRight, KeyD],
            &[KeyZ, Space],
            &[ShiftLeft, ShiftRight],
            &[KeyX],
        ])
    }
}

impl Default for Bindings<GamepadButton> {
    fn default() -> Self {
        use GamepadButton::*;
        Self::from_lists([
            &[DPadUp],
            &[DPadDown],
            &[DPadLeft],
            &[DPadRight],
            &[South],
            &[LeftTrigger, RightTrigger],
            &[East],
        ])
    }
}
