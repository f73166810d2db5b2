//! Fork Bomb's spores. They feed on the field, split when they are fat, and starve in a crowd.

use bevy::prelude::*;

use super::{
    overflow::Overflow,
    state::{BehaviourState, TAGGED},
};
use crate::{
    bullets::{BulletCommands, Projectile, Shape, Style, TableCommands, Tint, heading},
    game::{
        FIELD, Rules, Run, Ship,
        tables::tag::{recast, role},
    },
    projectile,
};

const PATCH_SIZE: f32 = 40.0;
const PATCHES: UVec2 = UVec2::new(12, 14);
const PATCH_COUNT: usize = (PATCHES.x * PATCHES.y) as usize;
const TICKS_BETWEEN_MEALS: u32 = 10;
/// The most energy that a spore eats in one meal.
const APPETITE: u32 = 20;
const UPKEEP: u32 = 8;
const MOST_FOOD: u32 = 240;
const BIRTH_ENERGY: u32 = 50;
const SPLIT_ENERGY: u32 = 2 * BIRTH_ENERGY;
/// No spore splits this close to the ship.
const SAFE_DISTANCE: f32 = 70.0;

projectile! {
    /// A row that hits and grazes the ship, as a `Bullet` does.
    pub(crate) struct Spore in SporeColumns {
        /// The spore starves at 0.
        energy: u32,
    }
}

impl Spore {
    fn with_energy(self, energy: u32) -> Self {
        let tint =
            [Tint::Grey, Tint::Red, Tint::Orange, Tint::Yellow, Tint::Lime][energy as usize / 21];
        let look = Style::new(Shape::Ring, tint, 3.5 + energy as f32 / 30.0);
        Self { energy, style: recast(self.style, look, 0), ..self }
    }

    fn patch(&self) -> usize {
        let at = ((self.position() - FIELD.min) / PATCH_SIZE).as_uvec2().min(PATCHES - 1);
        (at.y * PATCHES.x + at.x) as usize
    }
}

/// Turns tagged bullets into spores.
pub(super) fn germinate(
    mut bullets: BulletCommands,
    mut spores: TableCommands<Spore>,
    mut state: ResMut<BehaviourState>,
    mut overflow: Overflow,
) {
    let mut born = Vec::new();
    bullets.visit(|row| {
        let seed = row.get();
        if role(seed.style) == TAGGED {
            let spore = Spore::new(spores.now(), seed.position(), seed.velocity(), seed.style);
            born.push(Spore { key: seed.key, ..spore.with_energy(BIRTH_ENERGY) });
            row.despawn();
        }
    });
    overflow.prepare(&mut state, &spores, "spores", &mut born, 1, |it| it.as_bullet());
    spores.spawn_batch(born);
}

pub(super) fn feed(
    mut spores: TableCommands<Spore>,
    mut state: ResMut<BehaviourState>,
    mut overflow: Overflow,
    ship: Res<Ship>,
    run: Res<Run>,
) {
    if !state.age.is_multiple_of(TICKS_BETWEEN_MEALS) {
        return;
    }
    // Spores are counted before any eats, so that none gains by its place in the table.
    let mut mouths = [0; PATCH_COUNT];
    spores.visit(|row| mouths[row.get().patch()] += 1);
    let mut portions = [0; PATCH_COUNT];
    state.food.resize(PATCH_COUNT, MOST_FOOD);
    for (patch, food) in state.food.iter_mut().enumerate() {
        // The top of the field is rich and the bottom poor, which thins the colony near the ship.
        let richness = 4.0 + 0.42 * ((patch as u32 / PATCHES.x).pow(2)) as f32;
        *food = (*food + (richness * (1.0 + 2.0 * run.rank)) as u32).min(MOST_FOOD);
        portions[patch] = (*food / mouths[patch].max(1)).min(APPETITE);
        *food -= portions[patch] * mouths[patch];
    }

    let (now, mut born) = (spores.now(), Vec::new());
    spores.visit(|mut row| {
        let spore = row.get();
        let energy = (spore.energy + portions[spore.patch()]).saturating_sub(UPKEEP);
        if energy == 0 {
            row.despawn();
        } else if energy < SPLIT_ENERGY || spore.position().distance(ship.position) < SAFE_DISTANCE
        {
            row.set(spore.with_energy(energy.min(SPLIT_ENERGY)));
        } else {
            for (index, side) in [(0, -1.0), (1, 1.0)] {
                let key = spore.key.child(index);
                let turned = heading(side * (0.3 + 0.4 * key.fraction())).rotate(spore.velocity());
                let sinking = (turned + Vec2::NEG_Y * 0.15).normalize_or(Vec2::NEG_Y);
                let velocity = sinking * spore.velocity().length();
                let child = Spore { key, born: now, ..spore.with_velocity(velocity) };
                let child = child.with_energy(BIRTH_ENERGY);
                // Before `Rules::THIRD`, a full table refuses whichever come last in the visit.
                if run.setup.rules < Rules::THIRD { row.spawn(child) } else { born.push(child) }
            }
            row.despawn();
        }
    });
    overflow.prepare(&mut state, &spores, "spores", &mut born, 1, |it| it.as_bullet());
    spores.spawn_batch(born);
}
