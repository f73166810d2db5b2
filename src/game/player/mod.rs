//! The player: the ship, what it fires, flushes, commits and picks up, and how it dies.

pub(super) mod commit;
pub(super) mod death;
pub(super) mod flush;
pub(super) mod gauge;
pub(super) mod hits;
pub(super) mod pickup;
pub(super) mod shield;
pub(super) mod ship;
pub(super) mod ships;
pub(super) mod stock;
mod weapon;

use bevy::prelude::*;

use super::{run::saved_state::add_run_state, steps::Step};
use crate::bullets::Tick;

pub(super) fn plugin(app: &mut App) {
    add_run_state::<ship::Ship>(app);
    add_run_state::<shield::Shield>(app);
    add_run_state::<stock::Stock>(app);
    add_run_state::<gauge::Gauge>(app);
    let prepare = (death::answer_offer, death::mark_continued, ship::remember_position);
    let fly = (commit::commit, gauge::place_zones, flush::flush, death::count_down, weapon::fire);
    let strike = (weapon::place_targets, weapon::sweep_shots, weapon::wound_opponents);
    let collect = (hits::hit_ship, pickup::steer_pickups, pickup::sweep_pickups);
    app.init_resource::<commit::Committed>()
        .init_resource::<hits::BulletHit>()
        .add_systems(Tick, prepare.chain().in_set(Step::Prepare))
        .add_systems(Tick, ship::move_ship.in_set(Step::Move))
        .add_systems(Tick, fly.chain().in_set(Step::Fly))
        .add_systems(Tick, weapon::home.in_set(Step::Home))
        .add_systems(Tick, strike.chain().in_set(Step::Strike))
        .add_systems(Tick, collect.chain().in_set(Step::Collect));
}
