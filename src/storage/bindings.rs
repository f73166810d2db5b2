//! Which keys and pad buttons do what.

use std::{collections::BTreeMap, fmt::Debug};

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
    Commit,
    Pause,
}

impl Control {
    pub const ALL: [Self; 9] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Fire,
        Self::Focus,
        Self::Flush,
        Self::Commit,
        Self::Pause,
    ];

    /// The control's name in `settings.toml`.
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// If the settings file does not bind Commit, it gets the first of these keys that is free.
pub(super) const SPARE_KEYS: [KeyCode; 8] = {
    use KeyCode::*;
    [KeyC, KeyF, KeyG, KeyJ, KeyK, KeyL, KeyU, KeyI]
};
pub(super) const SPARE_BUTTONS: [GamepadButton; 7] = {
    use GamepadButton::*;
    [West, North, RightTrigger2, LeftTrigger2, RightThumb, LeftThumb, Select]
};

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

    /// Gives `control` the first of `spares` that no other control has, or else nothing.
    pub(super) fn give_spare(&mut self, control: Control, spares: &[T]) {
        self.0.remove(&control);
        let free = spares.iter().copied().find(|&spare| !self.uses(spare));
        self.0.insert(control, free.into_iter().collect());
    }

    /// Binds `control` to `input` alone. A control that loses its only input gets the freed ones.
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

impl<T: Copy + PartialEq + Debug> Bindings<T>
where
    Self: Default,
{
    /// Puts right what a hand-edited file can get wrong, and says what it found.
    pub(super) fn repair(&mut self, may_be_empty: impl Fn(Control) -> bool) -> Vec<String> {
        let (mut found, pausing) = (Vec::new(), self.of(Control::Pause).to_vec());
        let shown = |inputs: &[T]| {
            inputs.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(" or ")
        };
        for control in Control::ALL {
            let (name, inputs) = (control.name(), self.0.entry(control).or_default());
            let clashes = |input: &mut T| control != Control::Pause && pausing.contains(input);
            let clashing: Vec<_> = inputs.extract_if(.., clashes).collect();
            if !clashing.is_empty() {
                found.push(format!(
                    "{} is for `pause`, so it cannot be for `{name}` too",
                    shown(&clashing)
                ));
            }
            if inputs.is_empty() && !may_be_empty(control) {
                let usual = Self::default().of(control).to_vec();
                let free: Vec<_> = usual.iter().copied().filter(|&it| !self.uses(it)).collect();
                if free.is_empty() && control == Control::Commit {
                    found.push(format!(
                        "`{name}` has nothing to press; give it something in Options"
                    ));
                    continue;
                }
                let given = if free.is_empty() { usual } else { free };
                found.push(format!("`{name}` has nothing to press, so {} is used", shown(&given)));
                self.0.insert(control, given);
            }
        }
        for (index, first) in Control::ALL.into_iter().enumerate() {
            for &second in &Control::ALL[index + 1..] {
                let shared = self.of(first).iter().find(|it| self.of(second).contains(it));
                let (first, second) = (first.name(), second.name());
                found.extend(
                    shared.map(|it| format!("{it:?} is for both `{first}` and `{second}`")),
                );
            }
        }
        found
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
            &SPARE_KEYS[..1],
            &[Escape],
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
            &SPARE_BUTTONS[..1],
            &[Start],
        ])
    }
}
