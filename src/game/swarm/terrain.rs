//! The arena's walls, which are blocks that shots wear away and crowds burst.

use bevy::prelude::*;

use super::grids::{BLOCK, BLOCK_TICKS, FULL_BLOCK, Grids, SIDES, all_of};
use crate::{
    bullets::{Grid, TickClock, Walls, Zone},
    game::{ArenaPlan, GameEvent},
};

/// A crowd that is this heavy wears the wall beside it, by one for each such weight.
const BURSTING_WEIGHT: u32 = FULL_BLOCK * 9 / 10;

#[derive(Resource, Clone)]
pub(crate) struct Terrain {
    pub(super) walls: Walls,
    /// The wear that each block can still take. It is 0 where there is no wall.
    pub strength: Grid<u8>,
}

impl Terrain {
    pub const STRENGTH: u8 = 200;

    pub(super) fn new(plan: &ArenaPlan, grids: &Grids) -> Self {
        let mut terrain =
            Self { walls: Walls::new(grids.cells()), strength: Grid::new(grids.blocks()) };
        for center in plan.tiles(ArenaPlan::WALL) {
            let tile = Zone::Box(Rect::from_center_size(center, Vec2::splat(ArenaPlan::TILE)));
            terrain.walls.set(tile, true);
            grids
                .blocks()
                .within(tile)
                .for_each(|it| *terrain.strength.get_mut(it) = Self::STRENGTH);
        }
        terrain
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
