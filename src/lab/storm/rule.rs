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
    pub limits: Limits,
}

impl Rule {
    pub fn new(now: u32, bounds: Rect, ship: Hitbox, blast: Option<Zone>) -> Self {
        Self { bounds, ship, blast, limits: Limits::new(now, bounds, ship.reach()) }
    }

    pub fn calm(bounds: Rect) -> Self {
        Self::new(0, bounds, Hitbox::still(Vec2::ZERO, 0.0), None)
    }

    /// Moves a bullet and judges it. As in the columns, its size is read only near the ship.
    #[inline(always)]
    pub fn step(&self, hot: &mut Hot, style: impl FnOnce() -> Style) -> Fate {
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
