//! Who has the keyboard, and the keys that are left over for the panel.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::storage::Settings;

/// It goes for the pads too.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum KeyboardOwner {
    /// The ship, or a replay's controls.
    #[default]
    Play,
    Menu,
    /// The next key is to be bound, and does nothing else.
    Rebinding,
}

/// The keys that are free to work the panel: not bound to flying, and not being chosen for it.
#[derive(SystemParam)]
pub(super) struct Hotkeys<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    settings: Res<'w, Settings>,
    owner: Res<'w, KeyboardOwner>,
}

impl Hotkeys<'_> {
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.keys.just_pressed(key) && self.is_free(key)
    }

    pub fn held(&self, key: KeyCode) -> bool {
        (self.keys.pressed(key) || self.keys.just_pressed(key)) && self.is_free(key)
    }

    fn is_free(&self, key: KeyCode) -> bool {
        !self.settings.keys.uses(key) && *self.owner != KeyboardOwner::Rebinding
    }
}
