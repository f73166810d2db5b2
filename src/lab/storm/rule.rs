//! What a tick does to one bullet, written once for every layout that works a bullet at a time.

use bevy::prelude::*;

use crate::bullets::{Bullet, Hitbox, Limits, Style, Zone};

/// The fields that every tick reads: 20 bytes.
#[derive(Component, Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Hot {
    pub position: Vec2,
    pub velocity: Vec2,
    pub expires: u32,
}

impl Hot {
    #[inline]
    pub fn of(bullet: &Bullet) -> Self {
        Self { position: bullet.position(), velocity: bullet.velocity(), expires: bullet.expires }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Lives,
    Dies,
    HitsShip,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub bounds: Rect,
    pub ship: Hitbox,
    pub blast: Option<Zone>,
    /// The share of its position that is taken from a bullet's velocity, before it moves.
    pub pull: Option<f32>,
    pub limits: Limits,
}

impl Rule {
    pub fn calm(bounds: Rect, pull: Option<f32>) -> Self {
        let ship = Hitbox::still(Vec2::ZERO, 0.0);
        Self { bounds, ship, blast: None, pull, limits: Limits::new(0, bounds, ship.reach()) }
    }

    #[must_use]
    pub fn in_tick(self, now: u32, ship: Hitbox, blast: Option<Zone>) -> Self {
        Self { ship, blast, limits: Limits::new(now, self.bounds, ship.reach()), ..self }
    }

    /// Moves a bullet and judges it. As in the columns, its size is read only near the ship.
    #[inline(always)]
    pub fn step(&self, hot: &mut Hot, style: impl FnOnce() -> Style) -> Fate {
        if let Some(pull) = self.pull {
            hot.velocity -= hot.position * pull;
        }
        hot.position += hot.velocity;
        let Hot { position, velocity, expires } = *hot;
        if self.limits.is_near(position.x, position.y, velocity.x, velocity.y)
            && self.ship.is_met_by(position, velocity, style().hit_radius())
        {
            Fate::HitsShip
        } else if self.limits.stays(position.x, position.y, expires)
            && !self.blast.is_some_and(|zone| zone.contains(position))
        {
            Fate::Lives
        } else {
            Fate::Dies
        }
    }
}
