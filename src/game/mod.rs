//! The game. It runs with no window.
//!
//! `lifecycle` starts and ends a run, and `plugin` lists the systems that play it.

mod arena;
mod autopilot;
mod boss;
mod cancel;
pub(crate) mod check;
mod collision;
mod content;
mod death;
mod director;
mod enemy;
mod event;
mod faults;
mod flush;
mod hazards;
mod headless;
mod hull;
mod input;
mod lifecycle;
mod pickup;
mod plugin;
mod replay;
mod run;
mod scoring;
mod setup;
mod ship;
mod special;
mod stats;
mod steps;
mod stock;
mod summary;
mod tables;
mod tag;
#[cfg(test)]
mod tests;
mod thrash;
mod weapon;

pub(crate) use self::{
    arena::{Arena, FIELD},
    boss::Boss,
    cancel::Cancelled,
    content::{
        Attack, BossKind, Content, ContentError, EnemyKind, Files, MAX_CONTENT_BYTES, Stage,
    },
    enemy::Enemy,
    event::GameEvent,
    faults::Faults,
    headless::{play_headless, verify},
    hull::Hull,
    input::{InputLatch, InputSet, TickInput, plugin as input_plugin},
    lifecycle::{end_run, start_playback, start_run, stop_recording, take_over},
    pickup::{Pickup, PickupKind},
    plugin::plugin,
    replay::{Desync, Playback, Recording, Replay, recorded_ticks},
    run::{Phase, Run},
    scoring::Score,
    setup::{Course, Difficulty, Rules, RunSetup, fresh_seed},
    ship::{Ship, ShipState},
    special::Spore,
    stats::Stats,
    steps::GameSet,
    stock::Stock,
    summary::Summary,
};
