//! The layouts by name, and what each can do.

use clap::ValueEnum;
use serde::Serialize;

use crate::bullets::{Bullet, BulletPlugin, Kernel, Mode, Removal, Strategy};

pub(crate) const MOST_BULLETS: usize = BulletPlugin::DEFAULT_CAPACITY;

/// What one row of the columns takes.
pub(crate) const COLUMN_ROW_BYTES: usize = size_of::<Bullet>();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    /// One flat array for each field.
    #[default]
    Columns,
    /// An array of 20-byte structs that hold only the hot fields.
    PackedRows,
    /// An array of 128-byte game objects.
    Rows,
    /// The same game objects, each in a heap allocation of its own.
    Boxed,
    /// Lean Bevy entities, changed through `Commands`.
    Entities,
    /// Entities in the hecs ECS. Only in `bench`.
    Hecs,
    /// A Bevy entity with `Sprite` and `Transform` each. Only where something is drawn.
    Sprites,
}

impl Layout {
    pub fn name(self) -> &'static str {
        ["columns", "packed-rows", "rows", "boxed", "entities", "hecs", "sprites"][self as usize]
    }

    /// The most bullets that it may hold in a window, and why.
    pub fn live_limit(self) -> (usize, &'static str) {
        match self {
            Self::Columns => (MOST_BULLETS, "that is the table's capacity"),
            Self::PackedRows => (MOST_BULLETS, "that is the most the columns hold"),
            Self::Rows => {
                (3_000_000, "at 128 bytes each, switching to more would stall the window")
            }
            Self::Boxed => (2_000_000, "a cache miss for each of more would stall the window"),
            Self::Entities | Self::Hecs => {
                (1_000_000, "despawning more, one by one, would stall the window")
            }
            Self::Sprites => (100_000, "Bevy draws each one in view, with no budget"),
        }
    }

    /// Whether it can keep order, and change at the call site. An ECS decides both for itself.
    pub fn has_modes(self) -> bool {
        matches!(self, Self::Columns | Self::PackedRows | Self::Rows | Self::Boxed)
    }

    /// What it really runs when it is asked for `strategy`.
    pub fn adapt(self, mut strategy: Strategy) -> Strategy {
        if self != Self::Columns {
            strategy.kernel = Kernel::Scalar;
        }
        if !self.has_modes() {
            (strategy.mode, strategy.removal) = (Mode::Buffered, Removal::Swap);
        }
        strategy
    }
}
