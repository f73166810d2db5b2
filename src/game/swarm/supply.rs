//! Supply: a hostile unit starves unless an unbroken crowd joins it to a nest.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    commit::Commits,
    grids::{Grids, SIDES, all_of, effect},
    terrain::Terrain,
    units::Nest,
    upgrades::{Upgrade, Upgrades},
};
use crate::{
    bullets::{Grid, TickClock},
    game::{Opponent, Ship},
};

const SUPPLY_TICKS: u32 = 12;
/// Supply crosses fewer empty blocks than this.
const REACH: u8 = 4;
const JAMMING_DISTANCE: f32 = 260.0;

pub(super) fn starve(
    mut grids: ResMut<Grids>,
    nests: Query<&Opponent, With<Nest>>,
    commits: Res<Commits>,
    terrain: Res<Terrain>,
    upgrades: Res<Upgrades>,
    ship: Res<Ship>,
    clock: Res<TickClock>,
) {
    let (now, blocks) = (clock.now(), grids.blocks());
    if !now.is_multiple_of(SUPPLY_TICKS) {
        return;
    }
    // For each block, how much further the supply can go from there over empty ground.
    let (mut supply, mut waiting) = (Grid::<u8>::new(blocks), VecDeque::new());
    let is_jammed =
        |at: Vec2| upgrades.has(Upgrade::Jammer) && at.distance(ship.position) < JAMMING_DISTANCE;
    for nest in nests.iter().filter(|it| !is_jammed(it.position)) {
        *supply.at_mut(nest.position) = REACH;
        waiting.push_back(blocks.of(nest.position));
    }
    while let Some(block) = waiting.pop_front() {
        for next in SIDES.map(|side| block + side).into_iter().filter(|&it| blocks.contains(it)) {
            let is_held = grids.hostile_blocks.get(next).units() > grids.ally_blocks.get(next);
            let left = if is_held { REACH } else { supply.get(block) - 1 };
            if left > supply.get(next) && !commits.is_cut(next, now) && !terrain.is_wall(next) {
                *supply.get_mut(next) = left;
                waiting.push_back(next);
            }
        }
    }
    grids.effects.fill(0);
    for block in all_of(blocks).filter(|&it| supply.get(it) == 0) {
        grids.stamp_block(block, effect::STARVE);
    }
}
