mod agreement;
mod instruments;
mod range;
mod scenes;

use super::*;
use crate::bullets::{Table, run_one_tick};

fn experiment(scene: Scene, layout: Layout, bullets: usize) -> Experiment {
    Experiment { scene, layout, bullets, ..default() }
}

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| run_one_tick(app.world_mut()));
}

fn table(app: &App) -> &Table {
    app.world().resource()
}
