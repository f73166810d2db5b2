//! The Prefetcher aims at where the ship is about to be.

use bevy::prelude::*;

use crate::{
    game::{Arena, Ship},
    pattern::Scripts,
};

const LEAD_TICKS: f32 = 55.0;

pub(super) fn aim_ahead(mut scripts: ResMut<Scripts>, ship: Res<Ship>, arena: Res<Arena>) {
    let ahead = ship.position + ship.drift * LEAD_TICKS;
    scripts.set_target(ahead.clamp(arena.bounds.min, arena.bounds.max));
}
