//! All that fights the player: enemies, bosses, the bosses' bodies, and their attacks' behaviours.

pub(super) mod behaviours;
pub(super) mod body;
pub(super) mod boss;
pub(super) mod enemy;
pub(super) mod opponent;
pub(super) mod patterns;
mod saved_entities;

use bevy::prelude::*;

use super::{
    run::saved_state::{EndRun, add_run_state},
    steps::Step,
};
use crate::bullets::{Snapshot, Tick};

pub(super) fn plugin(app: &mut App) {
    // `saved_entities` queries a `&World`, which finds only components that are registered.
    app.world_mut().register_component::<opponent::Opponent>();
    app.world_mut().register_component::<body::Gun>();
    Snapshot::include(app, saved_entities::save, saved_entities::restore);
    add_run_state::<patterns::Patterns>(app);
    let oppose = (enemy::move_enemies, boss::speak, boss::move_bosses).chain();
    let destroy = (enemy::destroy_enemies, boss::run_attacks).chain();
    app.add_plugins((body::plugin, behaviours::plugin))
        .add_systems(Tick, opponent::remember_positions.in_set(Step::Prepare))
        .add_systems(Tick, oppose.in_set(Step::Oppose).before(behaviours::BehaviourSet))
        .add_systems(Tick, destroy.in_set(Step::Destroy))
        .add_systems(EndRun, saved_entities::remove);
}
