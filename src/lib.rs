//! Bullets as flat columns for Bevy, and the bullet-hell game that is built on them.

mod audio;
mod bullets;
mod cli;
mod disk;
mod game;
mod lab;
mod pattern;
mod render;
mod storage;
mod ui;
mod units;

pub use bullets::{
    Bullet, BulletColumns, BulletCommands, BulletPlugin, CleanupSet, Hitbox, Id, Key, Mode,
    Removal, Row, Shape, Shot, ShotColumns, Strategy, Style, TICKS_PER_SECOND, Table,
    TableCommands, Tick, TickClock, Tint, Totals, Zone,
};
#[doc(hidden)]
pub use cli::run;
pub use render::{BulletCamera, BulletRenderPlugin, Palette};
