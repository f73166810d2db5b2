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

mod audio;
mod bullets;
mod cli;
mod disk;
mod game;
mod lab;
mod pattern;
mod quiet;
mod render;
mod storage;
mod suggest;
mod ui;
mod units;

pub use bullets::{
    Bullet, BulletColumns, BulletCommands, BulletPlugin, CleanupSet, Hitbox, Id, Key, Mode,
    Projectile, Removal, Row, Schema, Shape, Shot, ShotColumns, ShotCommands, Strategy, Style,
    TICKS_PER_SECOND, Table, TableCommands, Tick, TickClock, Tint, Totals, Zone, heading,
};
#[doc(hidden)]
pub use cli::run;
pub use render::{BulletCamera, BulletRenderPlugin, Palette};
