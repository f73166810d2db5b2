//! What runs through a crowd by itself: fire, conversion that spreads, and chains of explosions.

use bevy::prelude::*;

use super::{
    grids::{BLOCK_TICKS, FULL_BLOCK, FULL_CELL, Grids, SIDES, effect},
    upgrades::{Upgrade, Upgrades},
};
use crate::bullets::{Key, TickClock, Zone};

const BLAST_RADIUS: f32 = 13.0;
const BLASTS_IN_CHAIN: u32 = 3;

/// The blocks that something has just reached, each with how many more it can pass.
type Front = Vec<(IVec2, u8)>;

#[derive(Resource, Clone, Default)]
pub(crate) struct Hazards {
    pub fire: Front,
    pub contagion: Front,
    /// Each has its place, its key, and how many more may follow it.
    pub blasts: Vec<(Vec2, Key, u32)>,
}

impl Hazards {
    /// Call it for each block of a committed trail that held units.
    pub(super) fn start(&mut self, block: IVec2, upgrades: &Upgrades) {
        self.fire.extend(upgrades.has(Upgrade::Wildfire).then_some((block, 12)));
        self.contagion.extend(upgrades.has(Upgrade::Contagion).then_some((block, 3)));
    }

    pub(super) fn explode(&mut self, at: Vec2, key: Key) {
        self.blasts.push((at, key, BLASTS_IN_CHAIN - 1));
    }
}

/// Moves a front into each neighbouring block that has at least `least` units. It cannot turn back,
/// because it leaves none behind.
fn advance(front: &mut Front, grids: &mut Grids, least: u32, effect: u8) {
    let beside = |&(block, left): &(IVec2, u8)| SIDES.map(|side| (block + side, left - 1));
    let mut next = Vec::from_iter(front.iter().filter(|it| it.1 > 0).flat_map(beside));
    next.retain(|&(block, _)| {
        grids.blocks().contains(block) && grids.hostile_blocks.get(block).units() >= least
    });
    next.sort_unstable_by_key(|&(block, left)| (block.to_array(), !left));
    next.dedup_by_key(|it| it.0);
    next.iter().for_each(|&(block, _)| grids.stamp_block(block, effect));
    *front = next;
}

pub(super) fn spread(
    mut hazards: ResMut<Hazards>,
    mut grids: ResMut<Grids>,
    clock: Res<TickClock>,
) {
    if !clock.now().is_multiple_of(2 * BLOCK_TICKS) {
        return;
    }
    advance(&mut hazards.fire, &mut grids, FULL_BLOCK * 2 / 3, effect::BLAST);
    advance(&mut hazards.contagion, &mut grids, FULL_BLOCK / 10, effect::TURN);
    hazards.blasts.retain_mut(|(at, key, left)| {
        grids.stamp(Zone::Disc { center: *at, radius: BLAST_RADIUS }, effect::BLAST);
        let way = Vec2::new(key.signed(), key.child(1).signed()).normalize_or(Vec2::X);
        (*at, *key) = (*at + way * 1.6 * BLAST_RADIUS, key.child(2));
        let goes_on = *left > 0 && grids.hostile.at(*at).units() >= FULL_CELL / 2;
        *left = left.saturating_sub(1);
        goes_on
    });
}
