//! The storm is made of flocks: small formations that ride a whirl with three arms.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::bullets::{Bullet, BulletCommands, Key, Shape, Style, Tint, heading};

pub(super) const SIZE: usize = 12;
/// A flock's mean life, in ticks. The whole storm is replaced about this often.
pub(super) const MEAN_LIFE: u32 = 360;
/// No flock appears with its centre this close to the ship.
const SAFE_DISTANCE: f32 = 170.0;
const TINTS: [Tint; 6] =
    [Tint::Cyan, Tint::Violet, Tint::Magenta, Tint::Pink, Tint::Orange, Tint::Lime];

pub(super) struct FlockSpawner {
    pub bounds: Rect,
    pub ship: Vec2,
    /// The first flocks start at every stage of life, so that they do not all expire together.
    pub opening: bool,
}

impl FlockSpawner {
    pub fn release(&self, bullets: &mut BulletCommands, key: Key) {
        let now = bullets.now();
        let center = self.find_place(key.child(0), now);
        let whirl = center.perp().normalize_or(Vec2::X);
        let ahead = heading(key.child(1).signed() * 1.6).rotate(whirl);
        let velocity = ahead * (0.7 + 0.8 * key.child(2).fraction());
        let mut life = MEAN_LIFE * 2 / 3 + key.child(3).below(MEAN_LIFE * 2 / 3);
        if self.opening {
            life = 1 + key.child(4).below(life);
        }
        let (form, tint) = (key.child(5).below(4), TINTS[key.child(6).below(6) as usize]);
        let shape = [Shape::Orb, Shape::Arrow, Shape::Rice, Shape::Star][form as usize];
        bullets.spawn_batch((0..SIZE).map(|member| {
            let offset = ahead.rotate(place_in_formation(form, member));
            // Formations open out as they fly, until the ship fits between their members.
            let velocity = velocity + offset * 0.006;
            let bullet = Bullet::new(now, center + offset, velocity, Style::new(shape, tint, 5.0));
            bullet.lasting(life)
        }));
    }

    /// Picks random places until one is accepted, which is likelier on an arm of the whirl.
    fn find_place(&self, mut key: Key, now: u32) -> Vec2 {
        loop {
            key = key.child(1);
            let unit = Vec2::new(key.child(2).signed(), key.child(3).signed());
            let phase =
                3.0 * libm::atan2f(unit.y, unit.x) + 9.0 * unit.length() - now as f32 / 400.0;
            let place = unit * self.bounds.half_size();
            let likelihood = 0.68 + 0.32 * libm::sinf(phase);
            if key.fraction() < likelihood && place.distance(self.ship) > SAFE_DISTANCE {
                return place;
            }
        }
    }
}

/// A member's offset in a flock that flies along +x: a ring, a wedge, a wave or a coil.
fn place_in_formation(form: u32, member: usize) -> Vec2 {
    let share = member as f32 / SIZE as f32;
    let across = 2.0 * (member as f32 / (SIZE - 1) as f32) - 1.0;
    match form {
        0 => heading(share * TAU) * 22.0,
        1 => Vec2::new(-34.0 * across.abs(), 38.0 * across),
        2 => Vec2::new(56.0 * across, 12.0 * heading(share * TAU).y),
        _ => heading(share * 1.5 * TAU) * (8.0 + 30.0 * share),
    }
}
