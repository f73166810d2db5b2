//! A table of a user's own, which every case runs on.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    bullets::{BulletPlugin, Key, Removal, Strategy, Style, TableCommands, TablePlugin, heading},
    projectile,
};

projectile! {
    pub(super) struct Bolt in BoltColumns { damage: f32 }
}

pub(super) const BOLTS: usize = 200_000;
pub(super) const WORLD: Rect = Rect { min: Vec2::splat(-2_048.0), max: Vec2::splat(2_048.0) };
pub(super) const TICKS: usize = 300;

pub(super) fn anywhere(key: Key) -> Vec2 {
    Vec2::new(key.child(1).signed(), key.child(2).signed()) * WORLD.max
}

pub(super) fn launch(now: u32, nth: usize) -> Bolt {
    let key = Key::new(now).child(nth as u32);
    let velocity = heading(key.fraction() * TAU) * 6.0;
    Bolt { damage: 1.0, ..Bolt::new(now, anywhere(key), velocity, Style::sprite(0, 4.0)) }
}

pub(super) fn app(removal: Removal) -> App {
    let mut app = App::new();
    app.insert_resource(Strategy { removal, threads: 1, ..default() })
        .add_plugins((BulletPlugin::default(), TablePlugin::<Bolt>::default()));
    app
}

pub(super) fn top_up(mut bolts: TableCommands<Bolt>) {
    let (now, missing) = (bolts.now(), BOLTS - bolts.population());
    bolts.spawn_batch((0..missing).map(|nth| launch(now, nth)));
}
