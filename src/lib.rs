//! Bullets as flat columns for Bevy, and the bullet-hell game that is built on them.
//!
//! Add [`BulletPlugin`], and put your systems in the [`Tick`] schedule. They change the [`Table`]
//! through [`BulletCommands`]. To see the bullets, add [`BulletRenderPlugin`] and a
//! [`BulletCamera`], as `examples/minimal.rs` does.
//!
//! ```
//! use bevy::prelude::*;
//! use cachestorm::*;
//!
//! #[derive(Resource, Default)]
//! struct Hits(Vec<Id>);
//!
//! fn fly(mut bullets: BulletCommands, mut hits: ResMut<Hits>) {
//!     let ship = Hitbox::still(Vec2::new(25.0, 0.0), 1.0);
//!     bullets.sweep(Rect::new(-99.0, -99.0, 99.0, 99.0), ship.reach(), |mut row: Row| {
//!         if row.touches(&ship) {
//!             hits.0.push(row.id());
//!             row.despawn();
//!         }
//!     });
//! }
//!
//! fn fire(mut bullets: BulletCommands) {
//!     let style = Style::new(Shape::Orb, Tint::Red, 4.0);
//!     bullets.spawn(Bullet::new(bullets.now(), Vec2::ZERO, Vec2::X * 10.0, style));
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(BulletPlugin::default())
//!     .init_resource::<Hits>()
//!     .add_systems(Tick, (fly, fire).chain());
//!
//! // In a game the clock runs by itself.
//! for _ in 0..4 {
//!     let mut clock = app.world_mut().resource_mut::<TickClock>();
//!     clock.set_paused(true);
//!     clock.step();
//!     app.update();
//! }
//!
//! // The first bullet has crossed the ship, and its id is now stale.
//! let (table, hits) = (app.world().resource::<Table>(), app.world().resource::<Hits>());
//! assert_eq!(table.columns().x, [20.0, 10.0, 0.0]);
//! assert_eq!((table.totals().despawned, table.get(hits.0[0])), (1, None));
//! ```
//!
//! Each of these has an example too. `examples/survivors.rs` is a whole shooter that uses most.
//!
//! | To | See |
//! |---|---|
//! | Declare a table with columns of your own | [`projectile!`] |
//! | Loop over columns | [`columns_mut`](TableCommands::columns_mut), [`par_chunks_mut`](TableCommands::par_chunks_mut) |
//! | Hit entities | [`sweep_targets`](TableCommands::sweep_targets) |
//! | Make rows react to each other | [`Grid`], [`Neighbours`], [`Table::keep_sorted`] |
//! | Stop rows at walls | [`Walls`] |
//! | Hear of rows that expire or leave | [`departures`](TableCommands::departures) |
//! | Clear or change an area | [`visit_in`](TableCommands::visit_in) |
//! | Draw your own art, or a minimap | [`Appearance`], [`Overview`] |
//! | Fire lasers | [`LaserPlugin`] |
//! | Fire BulletML | `Emitter`, with the `bulletml` feature |
//! | Pause, slow down and roll back | [`TickClock`], [`Snapshot`] |

#![cfg_attr(
    not(feature = "game"),
    allow(dead_code, unused_imports, reason = "the lab measures parts that are not public")
)]

// `projectile!` names the crate in a string, where `$crate` cannot go.
extern crate self as cachestorm;

#[cfg(feature = "game")]
mod audio;
mod bullets;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "bulletml")]
mod encoding;
#[cfg(feature = "game")]
mod executor;
#[cfg(feature = "game")]
mod game;
mod hash;
#[cfg(feature = "game")]
mod lab;
#[cfg(feature = "bulletml")]
mod pattern;
#[cfg(feature = "game")]
mod platform;
mod render;
mod rounding;
#[cfg(feature = "game")]
mod storage;
#[cfg(feature = "bulletml")]
mod suggest;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
mod units;

#[doc(hidden)]
pub use bullets::macro_support as __macro_support;
pub use bullets::{
    AfterTick, Appearance, Blend, Bullet, BulletColumns, BulletCommands, BulletPlugin, Cells,
    CleanupSet, Contact, Departure, Flow, Grid, Hit, Hitbox, Id, Key, Laser, LaserPlugin, LaserSet,
    Lasers, Mode, Neighbours, Overview, Projectile, Removal, Row, Schema, Shape, Shot, ShotColumns,
    ShotCommands, Snapshot, Sorting, Strategy, Style, TICKS_PER_SECOND, Table, TableCommands,
    TablePlugin, Target, Targets, Tick, TickClock, Tint, Totals, WallContact, Walls, Zone, heading,
    reset_tables, run_one_tick,
};
#[cfg(feature = "game")]
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "bulletml")]
pub use pattern::{Bulletml, BulletmlPlugin, Emitter, PatternError, ScriptSet, Scripts};
pub use render::{
    BulletCamera, BulletRenderPlugin, BulletView, DrawOptions, Palette, Pen, Strokes, SyncSet,
};
