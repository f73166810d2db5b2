//! A coarse picture of the whole storm, for the minimap. The simulation never reads it.

use bevy::prelude::*;

use crate::{
    bullets::{Table, TickClock},
    game::Arena,
};

/// Rows read in one tick. Reading them all would cost more than the sweep does.
const SAMPLE: usize = 8192;
/// The share of the picture that each tick's sample replaces.
const FRESHNESS: f32 = 0.1;

/// Present during Thrash.
#[derive(Resource)]
pub(crate) struct Density {
    /// An estimate of the bullets in each cell of `Arena::bounds`, in rows from the bottom left.
    pub cells: Vec<f32>,
}

impl Density {
    /// Cells along each edge.
    pub const SIDE: usize = 48;
}

impl Default for Density {
    fn default() -> Self {
        Self { cells: vec![0.0; Self::SIDE * Self::SIDE] }
    }
}

pub(in crate::game) fn measure_density(
    mut density: ResMut<Density>,
    bullets: Res<Table>,
    arena: Res<Arena>,
    clock: Res<TickClock>,
) {
    density.cells.iter_mut().for_each(|cell| *cell *= 1.0 - FRESHNESS);
    let (columns, stride) = (bullets.columns(), bullets.len().div_ceil(SAMPLE).max(1));
    let (side, scale) = (Density::SIDE as u32, Density::SIDE as f32 / arena.bounds.size());
    // Neighbouring rows are one flock, so each tick's sample starts well away from the last one's.
    for row in (clock.now() as usize * 37 % stride..bullets.len()).step_by(stride) {
        let position = Vec2::new(columns.x[row], columns.y[row]);
        let at = ((position - arena.bounds.min) * scale).as_uvec2().min(UVec2::splat(side - 1));
        density.cells[(at.y * side + at.x) as usize] += stride as f32 * FRESHNESS;
    }
}
