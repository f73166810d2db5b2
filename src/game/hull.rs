//! What every enemy and boss has: a place, a size and a gun.

use bevy::prelude::*;

use super::Ship;
use crate::{
    bullets::{Hitbox, Key, Target},
    pattern::{EmitterId, Scripts},
};

/// The share of a hull's radius that is deadly to the ship. Shots strike all of it.
const RAM_SHARE: f32 = 0.6;

/// Nothing may depend on the order of a query for these: adding a sprite to one would change it.
#[derive(Component, Clone, Debug)]
#[require(Target = Target::new(0.0, 0))]
pub(crate) struct Hull {
    pub previous: Vec2,
    pub position: Vec2,
    pub radius: f32,
    /// From 1 down to 0. For a boss, it is that of the attack under way.
    pub health_share: f32,
    pub ticks_since_hit: u32,
    /// How far it moved in the last tick.
    pub(super) last_move: Vec2,
    /// Taken in this tick, and not yet charged to its health.
    pub(super) damage: u32,
    pub(super) key: Key,
    pub(super) emitter: Option<EmitterId>,
}

impl Hull {
    pub(super) fn new(position: Vec2, radius: f32, key: Key) -> Self {
        Self {
            previous: position,
            position,
            radius,
            health_share: 1.0,
            ticks_since_hit: u32::MAX,
            last_move: Vec2::ZERO,
            damage: 0,
            key,
            emitter: None,
        }
    }

    pub(super) fn hitbox(&self) -> Hitbox {
        Hitbox { from: self.previous, to: self.position, radius: self.radius }
    }

    pub(super) fn ram_radius(&self) -> f32 {
        self.radius * RAM_SHARE
    }

    pub(super) fn rams(&self, ship: &Hitbox) -> bool {
        ship.touches(&Hitbox { radius: self.ram_radius(), ..self.hitbox() })
    }

    pub fn wound(&mut self, damage: u32) {
        self.damage += damage;
        self.ticks_since_hit = 0;
    }

    /// Moves it, and its gun with it.
    pub(super) fn move_to(&mut self, position: Vec2, scripts: &mut Scripts) {
        self.position = position;
        if let Some(emitter) = self.emitter {
            scripts.move_emitter(emitter, position);
        }
    }

    pub(super) fn hold_fire(&self, scripts: &mut Scripts) {
        if let Some(emitter) = self.emitter {
            scripts.stop(emitter);
        }
    }
}

/// Runs in every phase, so that whatever has stopped is also drawn at rest.
pub(super) fn remember_positions(mut ship: ResMut<Ship>, mut hulls: Query<&mut Hull>) {
    ship.previous = ship.position;
    for mut hull in &mut hulls {
        (hull.last_move, hull.previous) = (hull.position - hull.previous, hull.position);
        hull.ticks_since_hit = hull.ticks_since_hit.saturating_add(1);
    }
}
