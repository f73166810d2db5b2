mod agreement;
mod instruments;
mod scenes;
mod viewer;

use bevy::prelude::*;

use super::*;
use crate::{
    bullets::{BulletPlugin, Strategy, Table, run_one_tick},
    game,
};

fn workload(scene: Scene, layout: Layout, bullets: usize) -> Workload {
    Workload { scene, layout, bullets, ..default() }
}

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| run_one_tick(app.world_mut()));
}

fn table(app: &App) -> &Table {
    app.world().resource()
}
