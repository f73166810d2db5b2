//! Thrash, the endless mode: a storm that grows, in an arena that grows with it.

mod flock;

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Arena, Content, Difficulty, GameEvent, Run, Ship, enemies::enemy,
    run::saved_state::add_run_state, scoring::points::ScoreEvent, steps::Step,
};
use crate::bullets::{BulletCommands, Key, TICKS_PER_SECOND, Tick, Zone, heading};

const OPENING_POPULATION: u32 = 100_000;
pub(super) const FULL_POPULATION: u32 = 1_200_000;
const GROWTH_PER_TICK: u32 = 100;
/// How many bullets a shockwave removes where the storm is of average density.
const SHOCKWAVE_BULLETS: f32 = 150_000.0;
/// In a storm of this size, a shockwave also opens a hole now and then, far from the ship.
const TEARING_POPULATION: usize = 500_000;
const TICKS_BETWEEN_TEARS: u32 = 15 * TICKS_PER_SECOND;
const TICKS_BETWEEN_WAVES: u32 = 6 * TICKS_PER_SECOND;
/// Waves come from one stage for this long, and then from the next.
const TICKS_PER_STAGE: u32 = 45 * TICKS_PER_SECOND;

#[derive(Resource, Clone)]
pub(super) struct Thrash {
    /// Bullets per square unit. It never changes, which is what keeps the screen dodgeable.
    density: f32,
    /// Ticks for which it has grown.
    pub age: u32,
}

impl Thrash {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { density: 0.0008 + 0.0014 * difficulty.rank(), age: 0 }
    }

    pub fn bounds(&self, age: u32) -> Rect {
        let side = (population_at(age) as f32 / self.density).sqrt();
        Rect::from_center_size(Vec2::ZERO, Vec2::splat(side))
    }

    pub fn shockwave_radius(&self) -> f32 {
        (SHOCKWAVE_BULLETS / self.density / PI).sqrt()
    }
}

pub(super) fn plugin(app: &mut App) {
    add_run_state::<Thrash>(app);
    // A run has either a director or a storm, so the two never both send enemies.
    let send_waves = send_waves.in_set(Step::Arrive).ambiguous_with(Step::Arrive);
    app.add_systems(
        Tick,
        (send_waves, feed_storm.in_set(Step::Storm)).distributive_run_if(resource_exists::<Thrash>),
    );
}

fn population_at(age: u32) -> u32 {
    age.saturating_mul(GROWTH_PER_TICK).saturating_add(OPENING_POPULATION).min(FULL_POPULATION)
}

/// Replaces what has expired, left or been flushed. The storm goes on after the game is over.
fn feed_storm(
    mut storm: ResMut<Thrash>,
    mut bullets: BulletCommands,
    mut arena: ResMut<Arena>,
    run: Res<Run>,
    ship: Res<Ship>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let now = bullets.now();
    let key = Key::new(!run.setup.seed).child(now);
    if run.is_live() {
        storm.age += 1;
        scored.write(ScoreEvent::SurvivedStormTick);
    }
    arena.bounds = storm.bounds(storm.age);

    if now.is_multiple_of(TICKS_BETWEEN_TEARS) && bullets.population() > TEARING_POPULATION {
        let radius = storm.shockwave_radius();
        let inwards = -ship.position.normalize_or(Vec2::Y);
        let at = ship.position + heading(key.signed()).rotate(inwards) * (radius + 600.0);
        let count = bullets.despawn_in(Zone::Disc { center: at, radius });
        events.write(GameEvent::Shockwave { at, radius, count });
    }

    let wanted = population_at(storm.age) as usize;
    let missing = wanted.saturating_sub(bullets.population());
    // After the opening, a hole heals over seconds and not at once.
    let opening = now == 1;
    let due = if opening { missing } else { missing.min(2 * wanted / flock::MEAN_LIFE as usize) };
    let spawner = flock::FlockSpawner { bounds: arena.bounds, ship: ship.position, opening };
    for index in 0..due / flock::SIZE {
        spawner.release(&mut bullets, key.child(index as u32));
    }
}

/// Borrows the campaign's waves, as a source of pickups and a reason to move.
fn send_waves(
    mut commands: Commands,
    mut run: ResMut<Run>,
    content: Res<Content>,
    arena: Res<Arena>,
) {
    let (round, age) = (run.ticks / TICKS_BETWEEN_WAVES, run.ticks % TICKS_BETWEEN_WAVES);
    let stage = (round * TICKS_BETWEEN_WAVES / TICKS_PER_STAGE) as usize;
    run.stage = stage.min(content.campaign_len() - 1);
    let waves = || content.stages[run.stage].waves();
    let choice = Key::new(run.setup.seed).child(round).below(waves().count() as u32);
    if let Some(wave) = waves().nth(choice as usize).filter(|_| round > 0) {
        enemy::spawn_due(&mut commands, wave, age, arena.view.center(), run.key());
    }
}
