//! The colony scene: spores feed, starve, split and sicken, in systems that share one table.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    LabShip, MOST_BULLETS, Workload,
    steps::{LabSet, LayoutSet},
};
use crate::{
    bullets::{
        Id, Key, Shape, Style, Table, TableCommands, TablePlugin, Tick, Tint, heading, reset_table,
    },
    hash::StateHash,
    projectile,
};

projectile! {
    /// A bullet that must eat.
    pub(crate) struct ColonySpore in ColonySporeColumns {
        /// Spent on living, gained by feeding, and halved by splitting.
        energy: u32,
    }
}

type Spores<'w, 's> = TableCommands<'w, 's, ColonySpore>;

const CELL: f32 = 48.0;
/// The field gets one cell for every this many of the workload's `bullets`.
const SPORES_PER_CELL: usize = 16;
const FULL_CELL: u32 = 24_000;
const UPKEEP: u32 = 10;
const SPLIT_ENERGY: u32 = 800;
const SPEED: f32 = 1.7;
/// The chance in a tick, out of 1,000, that a spore with under `FRAIL` energy sickens.
const FRAIL_SICKNESS: u32 = 30;
const FRAIL: u32 = 60;

#[derive(Resource)]
pub(crate) struct Colony {
    pub bounds: Rect,
    cells: UVec2,
    /// The food in each cell, row after row.
    food: Vec<u32>,
    /// By cell: first the number of spores there, and then what each of them may eat.
    rations: Vec<u32>,
    /// Spores that fell ill while feeding. They are despawned by id, even if they have died since.
    infected: Vec<Id<ColonySpore>>,
    seed: Key,
}

impl Colony {
    fn cell(&self, position: Vec2) -> usize {
        let cell = ((position - self.bounds.min) / CELL).as_uvec2().min(self.cells - 1);
        (cell.y * self.cells.x + cell.x) as usize
    }

    /// How much of the food that the field can hold is there, from 0 to 1.
    pub fn food_share(&self) -> f32 {
        let food: u64 = self.food.iter().copied().map(u64::from).sum();
        food as f32 / (self.food.len() as f32 * FULL_CELL as f32)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TablePlugin::<ColonySpore>::with_max_rows(MOST_BULLETS));
    let life = (drift, ration, feed, starve, split, sicken, reseed).chain();
    app.add_systems(
        Tick,
        life.run_if(resource_exists::<Colony>).in_set(LabSet::Act).after(LayoutSet),
    );
}

pub(super) fn found(world: &mut World, workload: &Workload) {
    let rows = ((workload.bullets / SPORES_PER_CELL) as f32 / 1.5).sqrt().max(4.0);
    let cells = Vec2::new(rows * 1.5, rows).as_uvec2();
    let bounds = Rect::from_center_size(Vec2::ZERO, cells.as_vec2() * CELL);
    let count = cells.element_product() as usize;
    world.insert_resource(LabShip::new(Vec2::ZERO, bounds));
    world.insert_resource(Colony {
        bounds,
        cells,
        food: vec![FULL_CELL; count],
        rations: vec![0; count],
        infected: Vec::new(),
        seed: Key::new(workload.seed as u32).child((workload.seed >> 32) as u32),
    });
}

pub(super) fn abandon(world: &mut World) {
    world.remove_resource::<Colony>();
    reset_table::<ColonySpore>(world);
}

pub(super) fn state_hash(world: &World) -> StateHash {
    let food = world.get_resource::<Colony>().into_iter().flat_map(|colony| &colony.food);
    food.fold(
        world.resource::<Table<ColonySpore>>().iter().collect::<StateHash>(),
        |hash, &food| hash.then(food.into()),
    )
}

fn drift(mut spores: Spores, colony: Res<Colony>, mut ship: ResMut<LabShip>) {
    ship.sweep(&mut spores, colony.bounds);
}

/// Shares out each cell's food evenly, so that it cannot matter which spore is visited first.
fn ration(mut spores: Spores, mut colony: ResMut<Colony>) {
    let colony = &mut *colony;
    colony.rations.fill(0);
    spores.visit(|row| {
        let cell = colony.cell(row.get().position());
        colony.rations[cell] += 1;
    });
    for (food, ration) in colony.food.iter_mut().zip(&mut colony.rations) {
        let mouths = std::mem::take(ration);
        *ration = (*food / 40).min(2 * UPKEEP + 4).min(*food / mouths.max(1));
        *food -= *ration * mouths;
        // Food grows from food, so a stripped cell is slow to recover, and the crash runs deep.
        *food = FULL_CELL.min(*food + 2 + *food * (FULL_CELL - *food) / (FULL_CELL * 70));
    }
}

fn feed(mut spores: Spores, mut colony: ResMut<Colony>) {
    let now = spores.now();
    spores.visit(|mut row| {
        let mut spore = row.get();
        let ration = colony.rations[colony.cell(spore.position())];
        spore.energy = (spore.energy + ration).saturating_sub(UPKEEP);
        spore.style = look(ration, spore.age(now));
        row.set(spore);
        let risk = if spore.energy < FRAIL { FRAIL_SICKNESS } else { 1 };
        if spore.key.child(now).below(1000) < risk {
            colony.infected.push(row.id());
        }
    });
}

fn starve(mut spores: Spores) {
    spores.visit(|row| {
        if row.get().energy == 0 {
            row.despawn();
        }
    });
}

fn split(mut spores: Spores) {
    let now = spores.now();
    spores.visit(|mut row| {
        let parent = row.get();
        if parent.energy >= SPLIT_ENERGY {
            for half in 0..2 {
                let key = parent.key.child(u32::MAX - half);
                let jitter = Vec2::new(key.child(1).signed(), key.child(2).signed()) * 4.0;
                row.spawn(sprout(now, parent.position() + jitter, key, parent.energy / 2));
            }
            row.despawn();
        }
    });
}

fn sicken(mut spores: Spores, mut colony: ResMut<Colony>) {
    for id in colony.infected.drain(..) {
        spores.despawn(id);
    }
}

/// When few are left, dormant spores wake here and there, and the next boom starts from them.
fn reseed(mut spores: Spores, colony: Res<Colony>) {
    let (now, cells) = (spores.now(), colony.food.len());
    if spores.population() < cells / 4 && now % 30 == 1 {
        for index in 0..cells.div_ceil(120) as u32 {
            let key = colony.seed.child(now).child(index);
            let across = Vec2::new(key.child(1).fraction(), key.child(2).fraction());
            let position = colony.bounds.min + across * colony.bounds.size();
            spores.spawn(sprout(now, position, key, SPLIT_ENERGY / 2));
        }
    }
}

fn sprout(now: u32, position: Vec2, key: Key, energy: u32) -> ColonySpore {
    let velocity = heading(key.fraction() * TAU) * SPEED;
    ColonySpore { key, energy, ..ColonySpore::new(now, position, velocity, look(UPKEEP + 1, 0)) }
}

/// Green while fed, and red while starving. A spore fills out as it ages.
fn look(ration: u32, age: u32) -> Style {
    let tint = if ration > UPKEEP { Tint::Green } else { Tint::Red };
    Style::new(Shape::Drop, tint, 3.0 + age.min(24) as f32 / 12.0)
}
