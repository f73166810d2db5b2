//! Which piercing rows touched which targets in the last tick.
//!
//! A row that starts its move inside a target has usually hit it already. This record tells it apart
//! from a row that a system has put there.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::bullets::Id;

#[derive(Clone)]
pub(crate) struct Contacts<S> {
    tick: Option<u32>,
    current: HashSet<(Id<S>, Entity)>,
    previous: HashSet<(Id<S>, Entity)>,
    /// Whether `previous` is of the tick just before, which it is not if that had no sweep.
    knows_previous: bool,
}

impl<S> Default for Contacts<S> {
    fn default() -> Self {
        Self { tick: None, current: default(), previous: default(), knows_previous: false }
    }
}

impl<S> Contacts<S> {
    pub(super) fn begin(&mut self, now: u32) {
        if self.tick != Some(now) {
            self.knows_previous = self.tick.replace(now) == Some(now.wrapping_sub(1));
            std::mem::swap(&mut self.current, &mut self.previous);
            self.current.clear();
        }
    }

    /// Notes that the two touch. Returns whether they are known not to have in the last tick.
    pub(super) fn is_new(&mut self, row: Id<S>, target: Entity) -> bool {
        self.current.insert((row, target));
        self.knows_previous && !self.previous.contains(&(row, target))
    }
}
