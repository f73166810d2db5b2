//! The player's ship, and how it flies.

use bevy::prelude::*;

use crate::{
    bullets::Hitbox,
    game::{Arena, ShipKind, TickInput},
};

/// How close the ship's centre comes to an edge.
pub(crate) const EDGE: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShipState {
    Flying,
    /// Hit, and held still while a bomb can yet save it.
    Dying {
        ticks_left: u32,
    },
    /// Not on the field.
    Destroyed {
        ticks_left: u32,
    },
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Ship {
    pub kind: ShipKind,
    pub previous: Vec2,
    pub position: Vec2,
    /// Its velocity, averaged over about a fifth of a second.
    pub drift: Vec2,
    /// The way that it points and fires. It turns only in Swarm.
    pub aim: Vec2,
    pub focused: bool,
    pub state: ShipState,
    /// It cannot be hit for this many more ticks.
    pub shield_ticks: u32,
    /// Ticks until the shield of its last Flush ends, and it may Flush again.
    pub(crate) flush_ticks: u32,
    pub hit_radius: f32,
    /// Ticks until it can fire again.
    pub(crate) reload: u32,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            kind: default(),
            previous: Self::START,
            position: Self::START,
            drift: Vec2::ZERO,
            aim: Vec2::Y,
            focused: false,
            state: ShipState::Flying,
            shield_ticks: 0,
            flush_ticks: 0,
            hit_radius: 2.5,
            reload: 0,
        }
    }
}

impl Ship {
    pub const START: Vec2 = Vec2::new(0.0, -210.0);
    pub const GRAZE_RADIUS: f32 = 20.0;
    pub(crate) const RESPAWN_SHIELD: u32 = 180;
    pub(crate) const FLUSH_SHIELD: u32 = 150;

    pub fn is_flying(&self) -> bool {
        self.state == ShipState::Flying
    }

    /// Whether it made a Flush in this tick.
    pub(crate) fn has_just_flushed(&self) -> bool {
        self.flush_ticks == Self::FLUSH_SHIELD - 1
    }

    /// Whether it came back in this tick, after being lost.
    pub(crate) fn has_just_returned(&self) -> bool {
        self.shield_ticks == Self::RESPAWN_SHIELD
    }

    /// A circle around the ship, along this tick's move.
    pub(super) fn circle(&self, radius: f32) -> Hitbox {
        Hitbox { from: self.previous, to: self.position, radius }
    }
}

pub(super) fn move_ship(mut ship: ResMut<Ship>, mut arena: ResMut<Arena>, input: Res<TickInput>) {
    ship.focused = input.has(TickInput::FOCUS);
    if ship.is_flying() {
        let room = arena.bounds.inflate(-EDGE);
        ship.position = (ship.position + input.velocity(ship.kind)).clamp(room.min, room.max);
    }
    ship.drift = ship.drift.lerp(ship.position - ship.previous, 0.08);
    arena.follow(ship.position);
}

/// Runs in every phase, so that a ship which has stopped is also drawn at rest.
pub(super) fn remember_position(mut ship: ResMut<Ship>) {
    ship.previous = ship.position;
}
