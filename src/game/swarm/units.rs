//! The two tables of units, the kinds of hostile unit, and the nests that pour them.

use bevy::prelude::*;

use crate::{
    bullets::{Key, Shape, Style, TICKS_PER_SECOND, Tint},
    projectile,
};

projectile! {
    /// A unit that flows towards the ship. Its style's tag holds its `Kind`, and at last its fate.
    pub(crate) struct Hostile in HostileColumns {}
}

projectile! {
    /// A unit on the player's side.
    pub(crate) struct Ally in AllyColumns {}
}

const RADIUS: f32 = 0.5;
const ALLY_SECONDS: u32 = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Drone,
    /// It is fast and cannot starve, but it is no match for allies.
    Runner,
    /// It is slow and heavy, and shots do nothing to it.
    Brute,
}

/// The bits of a tag that are set when a unit is turned, and when it is killed. With neither, one
/// that goes has died of age.
pub(super) const TURNED: u8 = 4;
pub(super) const KILLED: u8 = 8;

impl Kind {
    #[inline(always)]
    pub fn is(self, style: Style) -> bool {
        style.tag() & 3 == self as u8
    }
}

impl Hostile {
    pub(crate) fn of(kind: Kind, now: u32, at: Vec2, velocity: Vec2, key: Key) -> Self {
        let tint = [Tint::Red, Tint::Orange, Tint::Magenta][kind as usize];
        let style = Style::new(Shape::Orb, tint, RADIUS).with_tag(kind as u8);
        Self { key, ..Self::new(now, at, velocity, style) }
    }
}

impl Ally {
    /// Allies live from a few seconds to half a minute, so that a lead does not snowball.
    pub(crate) fn at(now: u32, at: Vec2, key: Key) -> Self {
        let life = 4 * TICKS_PER_SECOND + key.child(8).below(ALLY_SECONDS * TICKS_PER_SECOND);
        let style = Style::new(Shape::Orb, Tint::Cyan, RADIUS);
        Self { key, ..Self::new(now, at, Vec2::ZERO, style).lasting(life) }
    }
}

/// An `Opponent` that pours units, and grows until it is destroyed.
#[derive(Component, Clone)]
pub(crate) struct Nest {
    /// An index into the arena's places for nests.
    pub(super) site: usize,
    pub(super) age: u32,
    pub(super) wounds: u32,
}
