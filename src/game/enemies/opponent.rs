//! What every enemy and boss has: a place, a size and a share of health.

use bevy::prelude::*;

use crate::bullets::{Hitbox, Key, Target};

/// The share of an opponent's radius that is deadly to the ship. Shots strike all of it.
const RAM_SHARE: f32 = 0.6;

/// An enemy, or the core of a boss. Nothing may depend on the order in which a query gives
/// opponents, because adding any component to one changes that order.
#[derive(Component, Clone, Debug)]
#[require(Target = Target::new(0.0, 0))]
pub(crate) struct Opponent {
    pub previous: Vec2,
    pub position: Vec2,
    pub radius: f32,
    /// Health left, from 1 down to 0. For a boss, it is the health of the current attack.
    pub health_share: f32,
    pub ticks_since_hit: u32,
    /// How far it moved in the last tick.
    pub(crate) last_move: Vec2,
    /// Damage taken in this tick, and not yet subtracted from health.
    pub(crate) damage: u32,
    pub(crate) key: Key,
}

impl Opponent {
    pub(crate) fn new(position: Vec2, radius: f32, key: Key) -> Self {
        Self {
            previous: position,
            position,
            radius,
            health_share: 1.0,
            ticks_since_hit: u32::MAX,
            last_move: Vec2::ZERO,
            damage: 0,
            key,
        }
    }

    pub(crate) fn hitbox(&self) -> Hitbox {
        Hitbox { from: self.previous, to: self.position, radius: self.radius }
    }

    pub(crate) fn ram_radius(&self) -> f32 {
        self.radius * RAM_SHARE
    }

    pub(crate) fn rams(&self, ship: &Hitbox) -> bool {
        ship.touches(&Hitbox { radius: self.ram_radius(), ..self.hitbox() })
    }

    pub fn wound(&mut self, damage: u32) {
        self.damage += damage;
        self.ticks_since_hit = 0;
    }
}

/// Runs in every phase, so that whatever has stopped is also drawn at rest.
pub(super) fn remember_positions(mut opponents: Query<&mut Opponent>) {
    for mut opponent in &mut opponents {
        (opponent.last_move, opponent.previous) =
            (opponent.position - opponent.previous, opponent.position);
        opponent.ticks_since_hit = opponent.ticks_since_hit.saturating_add(1);
    }
}
