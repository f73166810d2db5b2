//! Bullets as flat columns for Bevy, and the bullet-hell game that is built on them.

mod bullets;
mod game;
mod pattern;
mod render;

pub use bullets::{
    Bullet, BulletColumns, BulletCommands, BulletPlugin, CleanupSet, Hitbox, Hue, Id, Key, Mode,
    Removal, Row, Shape, Shot, ShotColumns, Strategy, Style, TICKS_PER_SECOND, Table,
    TableCommands, Tick, TickClock, Totals, Zone,
};
pub use render::{BulletCamera, BulletRenderPlugin, Palette};
