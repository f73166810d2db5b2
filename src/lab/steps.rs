//! The order of the lab's work within a tick.

use bevy::prelude::*;

/// The phases of a lab tick, after the tick's input has been taken.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum LabSet {
    /// Moves the ship, and fixes the tick's rule.
    Prepare,
    /// Turns the crowd's rows, if it is running.
    Steer,
    /// When it starts, the rule is fixed. The one layout or scene that is running acts here.
    Act,
}

/// Holds each layout's tick. Only one of them runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LayoutSet;
