//! One source of the storm. It fires volley after volley, a bullet at a time.
//!
//! A volley's lifetime is drawn from an exponential distribution. Every row then has the same
//! chance of dying in every tick, however old it is, so deaths fall all over the table.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use rand::{Rng, RngExt};

use super::figures::{Figures, VOLLEY};
use crate::bullets::{Bullet, Key, Shape, Style, Tint, heading};

/// How far a volley flies: the longer it lives, the slower it goes.
pub(super) const REACH: f32 = 270.0;
const MUZZLE: f32 = 34.0;
const TOP_SPEED: f32 = 2.6;

const SCHEMES: [[Tint; 2]; 6] = [
    [Tint::Cyan, Tint::Blue],
    [Tint::Pink, Tint::Violet],
    [Tint::Orange, Tint::Yellow],
    [Tint::Green, Tint::Cyan],
    [Tint::Magenta, Tint::Blue],
    [Tint::Red, Tint::Orange],
];

/// What all of one tick's shots have in common.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub now: u32,
    /// In ticks.
    pub mean_life: f32,
    /// The mean time between two shots of one emitter.
    pub ticks_per_shot: f32,
    /// While the storm fills, volleys start part-way through life, as if it had always run.
    pub midflight: bool,
}

pub(super) struct Emitter {
    center: Vec2,
    tints: [Tint; 2],
    first_design: u8,
    design: u8,
    /// The next shot of the volley.
    shot: u8,
    /// The volley's turn, as a unit vector.
    turn: Vec2,
    speed: f32,
    /// The tick in which the volley left the muzzle. Before tick 0 for one that starts midflight.
    started: i64,
    life: u32,
    style: Style,
}

impl Emitter {
    pub fn new(center: Vec2, random: &mut impl Rng) -> Self {
        Self {
            center,
            tints: SCHEMES[random.random_range(0..SCHEMES.len() as u32) as usize],
            first_design: random.random_range(0..Figures::COUNT as u8),
            design: 0,
            shot: VOLLEY as u8,
            turn: heading(random.random::<f32>() * TAU),
            speed: 0.0,
            started: 0,
            life: 0,
            style: Style::new(Shape::Orb, Tint::White, 0.0),
        }
    }

    #[inline(always)]
    pub fn fire(
        &mut self,
        firing: Firing,
        key: Key,
        figures: &Figures,
        random: &mut impl Rng,
    ) -> Bullet {
        if usize::from(self.shot) == VOLLEY {
            self.begin_volley(firing, random);
        }
        let way = self.turn.rotate(figures.velocity(self.design.into(), self.shot.into()));
        let delay =
            if firing.midflight { f32::from(self.shot) * firing.ticks_per_shot } else { 0.0 };
        self.shot += 1;
        // A late shot starts where it would be by now, which keeps the figure exact.
        let flown = MUZZLE + self.speed * (i64::from(firing.now) - self.started) as f32;
        let position = self.center + way * flown.min(REACH);
        let bullet = Bullet::new(firing.now, position, way * self.speed, self.style);
        Bullet { key, ..bullet.lasting(self.life.saturating_add(delay as u32)) }
    }

    #[cold]
    fn begin_volley(&mut self, firing: Firing, random: &mut impl Rng) {
        let mut span = || -libm::logf(1.0 - random.random::<f32>()) * firing.mean_life;
        let (life, age) = (span(), if firing.midflight { span() } else { 0.0 });
        let firing_time = firing.ticks_per_shot * VOLLEY as f32;
        self.speed = ((REACH - MUZZLE) / (age + life + firing_time)).min(TOP_SPEED);
        self.life = (life.round() as u32).max(1);
        self.started = i64::from(firing.now) - age as i64;
        self.shot = 0;
        // A small, steady turn: successive volleys nest, where random ones would blur together.
        self.turn = self.turn.rotate(heading(TAU / 180.0)).normalize();
        let variant = random.random_range(0..2_u8);
        self.design = (self.first_design + variant) % Figures::COUNT as u8;
        let shape = Figures::shape(self.design.into());
        self.style = Style::new(shape, self.tints[usize::from(variant)], 4.25);
    }
}
