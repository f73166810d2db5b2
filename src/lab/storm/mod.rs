//! The storm and burst scenes: the part that is the same for every layout.

mod emitter;
mod figures;
mod rule;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(super) use self::rule::{Fate, Hot, Rule};
use self::{
    emitter::{Emitter, Firing, REACH},
    figures::Figures,
};
use super::{Experiment, LabShip, Scene};
use crate::bullets::{Bullet, Key, TickClock, Zone};

/// The world grows with the count, so that the view from the ship is the same at any count.
const BULLETS_PER_EMITTER: usize = 420;
const EMITTER_SPACING: Vec2 = Vec2::new(470.0, 407.0);
/// A storm fills over several ticks, which keeps the frame short and the buffer small.
const FILL_TICKS: usize = 32;
const TICKS_BETWEEN_BLASTS: u32 = 180;
/// After a blast the storm takes at least this long to grow back from nothing.
const REGROWTH_TICKS: usize = 200;

#[derive(Resource)]
pub(crate) struct Storm {
    pub(super) rule: Rule,
    /// The latest shockwave, and its tick.
    pub last_blast: Option<(Zone, u32)>,
    scene: Scene,
    population: usize,
    filled: bool,
    /// The share that dies in a tick.
    churn: f32,
    emitters: Vec<Emitter>,
    /// Emitters take turns, so the bullets of one volley lie far apart in memory, as do its deaths.
    next_emitter: usize,
    figures: Figures,
    serial: u32,
    random: Xoshiro256PlusPlus,
}

impl Storm {
    pub(super) fn new(experiment: &Experiment) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(experiment.seed);
        let wanted = (experiment.bullets / BULLETS_PER_EMITTER).max(1) as f32;
        let rows = (wanted / 1.5).sqrt().round().max(1.0);
        let columns = (wanted / rows).round().max(1.0);
        let middle = (Vec2::new(columns, rows) / 2.0).floor();
        let mut bounds = Rect::EMPTY;
        let mut place = |index: u32| {
            let cell = Vec2::new((index % columns as u32) as f32, (index / columns as u32) as f32);
            let cell = cell - middle;
            let center = (cell + Vec2::new(cell.y.rem_euclid(2.0) / 2.0, 0.0)) * EMITTER_SPACING;
            bounds = bounds.union_point(center);
            Emitter::new(center, &mut random)
        };
        let emitters = (0..(rows * columns) as u32).map(&mut place).collect();
        Self {
            rule: Rule::calm(bounds.inflate(REACH * 1.4)),
            last_blast: None,
            scene: experiment.scene,
            population: experiment.bullets,
            filled: false,
            churn: experiment.churn / 100.0,
            emitters,
            next_emitter: 0,
            figures: Figures::new(),
            serial: random.random(),
            random,
        }
    }

    pub fn bounds(&self) -> Rect {
        self.rule.bounds
    }

    /// Whether it has reached its population.
    pub fn is_filled(&self) -> bool {
        self.filled
    }

    /// The point near the middle that is furthest from any emitter.
    pub(super) fn calm_spot(&self) -> Vec2 {
        Vec2::new(0.0, -EMITTER_SPACING.y * 2.0 / 3.0)
    }

    /// This tick's newborns, given how many bullets survived it.
    #[inline]
    pub(super) fn newborns(&mut self, alive: usize) -> impl ExactSizeIterator<Item = Bullet> {
        let missing = self.population.saturating_sub(alive);
        let churned = (self.population as f32 * self.churn) as usize;
        let most = match (self.filled, self.scene) {
            (false, _) => self.population.div_ceil(FILL_TICKS).max(4_096) + 2 * churned,
            (true, Scene::Burst) => churned + self.population.div_ceil(REGROWTH_TICKS),
            (true, _) => missing,
        };
        let mean_life = 1.0 / self.churn.max(1e-7);
        let firing = Firing {
            now: self.rule.limits.now,
            mean_life,
            ticks_per_shot: mean_life * self.emitters.len() as f32 / self.population as f32,
            midflight: !self.filled,
        };
        self.filled |= missing <= most;
        (0..missing.min(most)).map(
            #[inline(always)]
            move |_| self.fire(firing),
        )
    }

    #[inline(always)]
    fn fire(&mut self, firing: Firing) -> Bullet {
        let turn = self.next_emitter;
        self.next_emitter = if turn + 1 == self.emitters.len() { 0 } else { turn + 1 };
        self.serial = self.serial.wrapping_add(1);
        self.emitters[turn].fire(firing, Key::new(self.serial), &self.figures, &mut self.random)
    }

    /// A disc over as much as 45% of the emitters.
    fn aim_blast(&mut self) -> Zone {
        let field = self.rule.bounds.inflate(-REACH);
        let area = self.emitters.len() as f32 * EMITTER_SPACING.element_product();
        let radius = (self.random.random_range(0.2..0.45) * area / std::f32::consts::PI).sqrt();
        let mut offset = || self.random.random_range(-0.25..0.25);
        Zone::Disc { center: field.center() + field.size() * Vec2::new(offset(), offset()), radius }
    }
}

pub(super) fn prepare(mut storm: ResMut<Storm>, ship: Res<LabShip>, clock: Res<TickClock>) {
    let now = clock.now();
    let due = storm.scene == Scene::Burst && now % TICKS_BETWEEN_BLASTS == 60;
    let blast = due.then(|| storm.aim_blast());
    storm.last_blast = blast.map(|zone| (zone, now)).or(storm.last_blast);
    storm.rule = Rule::new(now, storm.rule.bounds, ship.hitbox, blast);
}
