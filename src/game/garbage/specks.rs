//! The two tables of specks, and how the rest of the game adds to them and blows them about.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    bullets::{Key, Shape, Style, TableCommands, Tint},
    projectile,
};

projectile! {
    /// A piece of garbage. It never expires, but stays until marked or until it sinks out of view.
    pub(crate) struct Speck in SpeckColumns {}
}

projectile! {
    /// A speck that is in the player's gauge. A commit empties this table.
    pub(crate) struct MarkedSpeck in MarkedSpeckColumns {}
}

const RADIUS: f32 = 0.25;

impl Speck {
    pub(super) fn with_key(key: Key, now: u32, at: Vec2, velocity: Vec2, tint: Tint) -> Self {
        Self { key, ..Self::new(now, at, velocity, Style::new(Shape::Orb, tint, RADIUS)) }
    }

    pub(super) fn marked(self, now: u32) -> MarkedSpeck {
        let style =
            self.style.with_tint(if self.key.below(3) == 0 { Tint::Yellow } else { Tint::Orange });
        MarkedSpeck {
            key: self.key,
            ..MarkedSpeck::new(now, self.position(), self.velocity(), style)
        }
    }
}

/// A push on every speck within `radius`: outwards, or with a negative force, inwards.
#[derive(Clone, Copy)]
pub(super) struct Blast {
    pub at: Vec2,
    pub radius: f32,
    /// Units per tick.
    pub force: f32,
}

/// A puff of specks.
#[derive(Clone, Copy)]
pub(super) struct Spill {
    pub at: Vec2,
    pub specks: u32,
    pub speed: f32,
}

#[derive(Resource, Clone, Default)]
pub(crate) struct Garbage {
    pub(super) blasts: Vec<Blast>,
    pub(super) spills: Vec<Spill>,
    /// Whether specks may be added. It is decided once a tick, so row order cannot affect it.
    pub(super) has_room: bool,
    /// Ticks for which the stage has been played, and then for which its results have been shown.
    pub(super) age: u32,
    pub(super) results_age: u32,
}

impl Garbage {
    pub fn blast(&mut self, at: Vec2, radius: f32, force: f32) {
        self.blasts.push(Blast { at, radius, force });
    }

    /// Leaves the specks and the blast of a destroyed enemy of this radius.
    pub fn explode(&mut self, at: Vec2, radius: f32) {
        self.spills.push(Spill { at, specks: (radius * radius * 6.0) as u32, speed: radius / 5.0 });
        self.blast(at, radius * 5.0, radius / 4.0);
    }

    /// Leaves the specks of a cancelled bullet.
    pub fn crumble(&mut self, at: Vec2) {
        self.spills.push(Spill { at, specks: 40, speed: 0.7 });
    }
}

/// For turning other rows into specks, one by one.
#[derive(SystemParam)]
pub(crate) struct Debris<'w, 's> {
    specks: TableCommands<'w, 's, Speck>,
    pub garbage: ResMut<'w, Garbage>,
}

impl Debris<'_, '_> {
    #[inline]
    pub fn add(&mut self, key: Key, at: Vec2, velocity: Vec2, tint: Tint) {
        if self.garbage.has_room {
            self.specks.spawn(Speck::with_key(key, self.specks.now(), at, velocity, tint));
        }
    }
}
