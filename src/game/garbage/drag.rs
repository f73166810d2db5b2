//! Marked garbage slows the bullets that cross it, so a commit gives up cover.

use bevy::prelude::*;

use super::specks::MarkedSpeck;
use crate::{
    bullets::{Bullet, Cells, Grid, Projectile, Shape, Table, TableCommands},
    game::{FIELD, Run},
};

const CELL: f32 = 12.0;
/// A cell with this many marked specks slows bullets. That is under half of a stage's mean density.
const DENSE: u32 = 50;
const SLOWED_SPEED: f32 = 0.6;

/// The marked specks in each cell. It is counted afresh in every tick, so it need not be saved.
#[derive(Resource)]
pub(crate) struct Drag(Grid<u32>);

impl Default for Drag {
    fn default() -> Self {
        Self(Grid::new(Cells::new(FIELD, CELL)))
    }
}

impl Drag {
    /// The share of its velocity that a bullet moves by. A laser is never slowed, or it would tear.
    pub fn speed_of(&self, bullet: &Bullet) -> f32 {
        let is_inside = FIELD.contains(bullet.position()) && *self.0.at(bullet.position()) >= DENSE;
        if is_inside && bullet.style.shape() != Shape::Bar { SLOWED_SPEED } else { 1.0 }
    }
}

pub(super) fn count_marked(mut drag: ResMut<Drag>, marked: Res<Table<MarkedSpeck>>, run: Res<Run>) {
    match run.has_risk_rules() {
        true => drag.0.sum(&marked, |_, _| 1),
        false => drag.0.fill(0),
    }
}

/// Scales the velocity itself, since that is what the sweep and the renderer's blending both follow.
/// A slowed bullet is a shade darker, which is also how `restore` knows it.
pub(crate) fn slow<S: Projectile>(mut hostiles: TableCommands<S>, drag: Res<Drag>) {
    change(&mut hostiles, 1, |it| (drag.speed_of(it) < 1.0).then(|| it.velocity() * SLOWED_SPEED));
}

/// Undoes `slow` before patterns and behaviours see the bullets.
pub(crate) fn restore<S: Projectile>(mut hostiles: TableCommands<S>) {
    change(&mut hostiles, 0, |it| {
        (it.style != it.style.dimmed(0)).then(|| it.velocity() / SLOWED_SPEED)
    });
}

fn change<S: Projectile>(
    hostiles: &mut TableCommands<S>,
    dimming: u8,
    velocity: impl Fn(&Bullet) -> Option<Vec2>,
) {
    hostiles.visit(|mut row| {
        let bullet = row.get().as_bullet();
        if let Some(velocity) = velocity(&bullet) {
            let changed = bullet.with_style(bullet.style.dimmed(dimming)).with_velocity(velocity);
            row.set(row.get().with_common_fields(changed));
        }
    });
}
