//! The game. It runs with no window.
//!
//! [`start_run`] inserts [`Run`], [`Ship`] and [`Arena`], and the systems below run while they exist.

mod arena;
mod autopilot;
mod boss;
mod collision;
mod content;
mod director;
mod enemy;
mod event;
mod flush;
mod hazards;
mod headless;
mod hull;
mod input;
mod lifecycle;
mod pickup;
mod replay;
mod run;
mod setup;
mod ship;
mod special;
mod summary;
#[cfg(test)]
mod tests;
mod thrash;
mod weapon;

use bevy::prelude::*;

pub(crate) use self::{
    arena::{Arena, FIELD},
    boss::Boss,
    content::{BossKind, Content, ContentError, EnemyKind, Files, MAX_CONTENT_BYTES, Stage},
    enemy::Enemy,
    event::GameEvent,
    headless::{play_headless, verify},
    hull::Hull,
    input::{InputLatch, InputSet, TickInput, plugin as input_plugin},
    lifecycle::{end_run, start_run},
    pickup::{Pickup, PickupKind},
    replay::{Desync, Playback, RULES_VERSION, Replay, Tape, start_playback},
    run::{Phase, Run},
    setup::{Course, Difficulty, RunSetup, fresh_seed},
    ship::{Ship, ShipState},
    special::Spore,
    summary::Summary,
    thrash::Density,
};
use crate::bullets::{AfterTick, Tick, add_table};

/// Rows in each of the game's own tables. Play stays far below it.
const TABLE_CAPACITY: usize = 100_000;

/// The game's systems in `Tick`.
///
/// It holds a sweep, so it comes after the scripts, as `InputSet` does.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameSet;

/// Add it after `BulletPlugin`. It needs `pattern::plugin` too.
pub(crate) fn plugin(app: &mut App) {
    add_table::<Pickup>(app, TABLE_CAPACITY);
    add_table::<Spore>(app, TABLE_CAPACITY);
    let fly = (
        run::count_tick,
        autopilot::fly.run_if(resource_exists::<autopilot::Autopilot>),
        ship::move_ship,
        flush::bomb,
        ship::count_down,
        weapon::fire,
    );
    let oppose = (
        director::direct.run_if(resource_exists::<director::Director>),
        thrash::send_waves.run_if(resource_exists::<thrash::Thrash>),
        enemy::move_enemies,
        boss::move_bosses,
        special::systems(),
    );
    let collide = (
        weapon::sweep_shots,
        enemy::destroy_enemies,
        boss::run_attacks,
        collision::sweep_hazards,
        pickup::sweep_pickups,
        run::grant_extends,
    );
    let play = (
        replay::feed_input.run_if(resource_exists::<Playback>),
        run::answer_offer,
        (event::drop_unread, hull::remember_positions),
        fly.chain().run_if(run::is_live),
        // Asked again, because the last life may have just been lost.
        oppose.chain().run_if(run::is_live),
        thrash::feed_storm.run_if(resource_exists::<thrash::Thrash>),
        collide.chain(),
    );
    let play = play.chain().run_if(resource_exists::<Run>);
    app.add_plugins(input::plugin)
        .init_resource::<Content>()
        .add_event::<GameEvent>()
        .configure_sets(Tick, GameSet.after(InputSet))
        .add_systems(Tick, play.in_set(GameSet))
        .add_systems(
            AfterTick,
            (
                run::record_peak.run_if(resource_exists::<Run>),
                thrash::measure_density.run_if(resource_exists::<Density>),
                replay::record_tick,
                replay::check_tick,
            )
                .chain(),
        );
}
