//! The game. It runs with no window.
//!
//! `lifecycle` starts and ends a run, and `plugin` lists the systems that play it.

mod arena;
mod autopilot;
mod body;
mod boss;
mod buffer;
mod cancel;
mod capacity;
pub(crate) mod check;
mod checkpoint;
mod collision;
mod commit;
mod content;
mod death;
mod director;
mod enemy;
mod event;
mod faults;
mod flush;
mod garbage;
mod hazards;
mod headless;
mod hull;
mod input;
mod lifecycle;
mod pickup;
mod plugin;
mod replay;
mod rows;
mod rules;
mod run;
mod run_state;
mod scoring;
mod setup;
mod ship;
mod ship_kind;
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
    body::{Body, Cell},
    boss::Boss,
    buffer::Buffer,
    cancel::Cancelled,
    checkpoint::{Checkpoints, rewind, seek},
    commit::{COOLDOWN_TICKS, Committed},
    content::{
        Attack, BossKind, Content, ContentError, Effect, EnemyKind, Files, MAX_CONTENT_BYTES,
        Place, Stage,
    },
    enemy::Enemy,
    event::{AttackResult, GameEvent},
    faults::Faults,
    garbage::{MarkedSpeck, Speck},
    headless::{play_headless, verify},
    hull::Hull,
    input::{InputLatch, InputSet, TickInput, plugin as input_plugin},
    lifecycle::{end_run, start_playback, start_run, stop_recording, take_over},
    pickup::{COLLECT_LINE, Pickup, PickupKind},
    plugin::plugin,
    replay::{Desync, Playback, Recorder, Recording, Replay, recorded_ticks},
    rows::RowFigures,
    rules::Rules,
    run::{Phase, Run},
    scoring::{Score, commit_points, flawless_points},
    setup::{Course, Difficulty, Marks, RunSetup},
    ship::{Ship, ShipState},
    ship_kind::ShipKind,
    special::Spore,
    stats::{Source, Stats},
    steps::GameSet,
    stock::Stock,
    summary::Summary,
};
