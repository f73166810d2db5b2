//! The lab's ship. It cannot die: it counts its hits.

use bevy::prelude::*;

use crate::{
    bullets::{Hitbox, Projectile, TableCommands},
    game::TickInput,
};

const HIT_RADIUS: f32 = 3.0;

#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct LabShip {
    pub hitbox: Hitbox,
    pub hits: u64,
    /// The bounds of the whole world.
    pub bounds: Rect,
}

impl LabShip {
    pub(super) fn new(position: Vec2, bounds: Rect) -> Self {
        Self { hitbox: Hitbox::still(position, HIT_RADIUS), hits: 0, bounds }
    }

    /// Sweeps a table, despawning and counting the rows that hit the ship.
    pub(super) fn sweep<S: Projectile>(&mut self, table: &mut TableCommands<S>, bounds: Rect) {
        let hitbox = self.hitbox;
        table.sweep(bounds, hitbox.reach(), |row| {
            if row.touches(&hitbox) {
                self.hits += 1;
                row.despawn();
            }
        });
    }
}

pub(super) fn fly(mut ship: ResMut<LabShip>, input: Res<TickInput>) {
    let (from, bounds) = (ship.hitbox.to, ship.bounds);
    let to = (from + input.velocity(default())).clamp(bounds.min, bounds.max);
    ship.hitbox = Hitbox { from, to, radius: HIT_RADIUS };
}
