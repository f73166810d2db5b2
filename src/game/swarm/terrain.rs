//! The arena's walls, which are blocks that shots wear away and crowds burst. They grow back.

use bevy::prelude::*;

use super::grids::{BLOCK, BLOCK_TICKS, FULL_BLOCK, Grids, SIDES, all_of};
use crate::{
    bullets::{Grid, TICKS_PER_SECOND, TickClock, Walls, Zone},
    game::{ArenaPlan, GameEvent, Ship},
};

/// A crowd that is this heavy wears the wall beside it, by one for each such weight.
const BURSTING_WEIGHT: u32 = FULL_BLOCK * 9 / 10;
/// Each of the arena's own walls regains half of its strength once in this time.
const MENDING_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// It does not while this many hostile units are in a block beside it, or the ship is this near.
const GAP_UNITS: u32 = FULL_BLOCK / 3;
const GAP_DISTANCE: f32 = 90.0;

#[derive(Resource, Clone)]
pub(crate) struct Terrain {
    pub(super) walls: Walls,
    /// The wear that each block can still take. It is 0 where there is no wall.
    pub strength: Grid<u8>,
    /// The blocks that are walls in the arena's map.
    planned: Vec<IVec2>,
}

impl Terrain {
    pub const STRENGTH: u8 = 200;

    pub(super) fn new(plan: &ArenaPlan, grids: &Grids) -> Self {
        let tiles = plan.tiles(ArenaPlan::WALL);
        let areas = tiles.map(|it| Rect::from_center_size(it, Vec2::splat(ArenaPlan::TILE)));
        let planned = Vec::from_iter(areas.flat_map(|it| grids.blocks().within(Zone::Box(it))));
        let (walls, strength) = (Walls::new(grids.cells()), Grid::new(grids.blocks()));
        let mut terrain = Self { walls, strength, planned: Vec::new() };
        planned.iter().for_each(|&block| terrain.set(block, Self::STRENGTH));
        Self { planned, ..terrain }
    }

    pub(super) fn is_wall(&self, block: IVec2) -> bool {
        self.strength.get(block) > 0
    }

    pub(super) fn set(&mut self, block: IVec2, strength: u8) {
        if self.is_wall(block) != (strength > 0) {
            let area =
                Rect::from_center_size(self.strength.cells().center(block), Vec2::splat(BLOCK));
            self.walls.set(Zone::Box(area), strength > 0);
        }
        *self.strength.get_mut(block) = strength;
    }

    /// Returns whether that broke a wall.
    pub(super) fn wear(&mut self, block: IVec2, wear: u8) -> bool {
        let strength = self.strength.get(block);
        self.set(block, strength.saturating_sub(wear));
        (1..=wear).contains(&strength)
    }
}

pub(super) fn burst_walls(
    mut terrain: ResMut<Terrain>,
    grids: Res<Grids>,
    clock: Res<TickClock>,
    mut events: EventWriter<GameEvent>,
) {
    if !clock.now().is_multiple_of(BLOCK_TICKS) {
        return;
    }
    for block in all_of(grids.blocks()) {
        if terrain.is_wall(block) {
            let pressing =
                SIDES.map(|side| grids.hostile_blocks.get(block + side).weight() / BURSTING_WEIGHT);
            if terrain.wear(block, pressing.iter().sum::<u32>().min(9) as u8) {
                events.write(GameEvent::Carved { at: grids.blocks().center(block) });
            }
        }
    }
}

/// Without this, a long run would flatten every arena into the same open ground.
pub(super) fn mend_walls(
    mut terrain: ResMut<Terrain>,
    grids: Res<Grids>,
    ship: Res<Ship>,
    clock: Res<TickClock>,
) {
    let turn = (clock.now() % MENDING_TICKS) as usize;
    for nth in (turn..terrain.planned.len()).step_by(MENDING_TICKS as usize) {
        let block = terrain.planned[nth];
        let is_thin = |block: IVec2| grids.hostile_blocks.get(block).units() < GAP_UNITS;
        let is_clear = is_thin(block)
            && SIDES.into_iter().all(|side| is_thin(block + side))
            && grids.blocks().center(block).distance(ship.position) > GAP_DISTANCE;
        if is_clear {
            let strength = terrain.strength.get(block).saturating_add(Terrain::STRENGTH / 2);
            terrain.set(block, strength.min(Terrain::STRENGTH));
        }
    }
}
