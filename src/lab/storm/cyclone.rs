//! The cyclone's bullets, which circle for as long as they live, however seldom they die.
//!
//! A pull that grows with the distance makes every orbit an ellipse, and gives all one period. So
//! a wisp never smears out, and nested ellipses, each turned a little more, crowd into two arms.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::{Rng, RngExt};

use super::figures::{Figures, VOLLEY};
use crate::bullets::{Bullet, Key, Shape, Style, Tint, heading};

const TICKS_PER_TURN: u32 = 4_800;
const RADIANS_PER_TICK: f32 = TAU / TICKS_PER_TURN as f32;
/// The share of its position that each tick takes from a bullet's velocity.
pub(super) const PULL: f32 = RADIANS_PER_TICK * RADIANS_PER_TICK;

const BULLETS_PER_WISP: usize = 4 * VOLLEY;
/// The radius of the eye, as a share of the whole.
const EYE: f32 = 0.05;
/// How far each ellipse is from a circle, and how far the outermost is turned, in radians.
const FLATTENING: f32 = 0.17;
const TWIST: f32 = 7.5;
/// The cyclone's height over its width: it is seen from an angle, so that it fills a wide window.
const SQUASH: f32 = 0.74;
/// The colours from the eye outwards.
const TINTS: [Tint; 10] = {
    use Tint::*;
    [White, Yellow, Orange, Red, Pink, Magenta, Violet, Blue, Cyan, Blue]
};

/// Bullets along a stretch of one orbit, or in a figure that rides on it.
struct Wisp {
    /// Where the wisp's middle is at the start of an orbit, and a quarter of the way round.
    axes: Mat2,
    /// Half of the angle that the wisp spans, stored as the tangent of half of that.
    length: f32,
    /// In world units: its half width, or the figure's radius.
    width: f32,
    figure: Option<usize>,
    style: Style,
}

pub(super) struct Cyclone {
    wisps: Vec<Wisp>,
    figures: Figures,
    next_wisp: usize,
    /// How many bullets `next_wisp` has been given in its turn.
    given: usize,
    radius: f32,
}

impl Cyclone {
    pub fn new(bullets: usize, random: &mut impl Rng) -> Self {
        let radius = 9.0 * (bullets as f32).sqrt().max(50.0);
        let wisp = |_| Wisp::new(radius, Key::new(random.random()));
        let wisps = (0..bullets.div_ceil(BULLETS_PER_WISP).max(1)).map(wisp).collect();
        Self { wisps, figures: Figures::new(), next_wisp: 0, given: 0, radius }
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_half_size(Vec2::ZERO, Vec2::new(1.0, SQUASH) * self.radius * 1.16 + 150.0)
    }

    /// How far round their orbits the bullets are at tick `now`, as a unit vector.
    pub fn phase(now: u32) -> Vec2 {
        heading((now % TICKS_PER_TURN) as f32 * RADIANS_PER_TICK)
    }

    /// Wisps take turns. Each bullet has a lifetime of its own, so deaths fall all over the table.
    #[inline(always)]
    pub fn fire(&mut self, now: u32, phase: Vec2, key: Key, mean_life: f32) -> Bullet {
        let (wisp, round) = (&self.wisps[self.next_wisp], self.given);
        self.given += 1;
        if self.given == BULLETS_PER_WISP {
            (self.next_wisp, self.given) = ((self.next_wisp + 1) % self.wisps.len(), 0);
        }
        let (along, offset) = match wisp.figure {
            Some(design) => {
                let nested = 1.0 - 0.2 * (round / VOLLEY % 4) as f32;
                (0.0, self.figures.velocity(design, round % VOLLEY) * nested)
            }
            None => {
                let (tail, across) = (key.child(1).fraction(), key.child(2).signed());
                (wisp.length * (1.0 - 2.0 * tail * tail), Vec2::X * across * tail)
            }
        };
        let turn =
            phase.rotate(Vec2::new(1.0 - along * along, 2.0 * along) / (1.0 + along * along));
        let orbit = wisp.axes + Mat2::from_cols(offset, offset.perp()) * wisp.width;
        let step = Vec2::new(PULL / 2.0, RADIANS_PER_TICK).rotate(turn);
        let life = -libm::logf(1.0 - key.child(3).fraction()) * mean_life;
        let bullet = Bullet::new(now, orbit * turn, orbit * step, wisp.style);
        Bullet { key, ..bullet.lasting(1 + life as u32) }
    }
}

impl Wisp {
    fn new(whole: f32, key: Key) -> Self {
        let draw = |nth: u32| key.child(nth).fraction();
        // Wisps thin out towards the rim.
        let share =
            EYE + (1.0 - EYE) * (1.0 - (1.0 - draw(0)).sqrt() * 0.55 - (1.0 - draw(0)) * 0.45);
        let (radius, start) = (share * whole, heading(draw(1) * TAU));
        let lean = heading(-TWIST * share.sqrt() + 0.12 * key.child(2).signed());
        let at = |turn: Vec2| {
            lean.rotate(turn * Vec2::new(1.0 + FLATTENING, 1.0 - FLATTENING))
                * Vec2::new(1.0, SQUASH)
                * radius
        };
        let figure = (share > 0.2 && draw(3) < 0.1)
            .then(|| key.child(4).below(Figures::COUNT as u32) as usize);
        let hue = (share.sqrt() - 0.2) * 1.3 * TINTS.len() as f32 + 0.9 * key.child(5).signed();
        let shape = figure.map_or(
            [Shape::Rice, Shape::Orb, Shape::Arrow][key.child(6).below(3) as usize],
            Figures::shape,
        );
        Self {
            axes: Mat2::from_cols(at(start), at(start.perp())),
            length: ((300.0 + 700.0 * draw(7)) / radius / 2.0).min(0.6),
            width: if figure.is_some() {
                70.0 + 50.0 * draw(8)
            } else {
                8.0 + 50.0 * draw(8) * draw(8)
            },
            figure,
            style: Style::new(shape, TINTS[(hue as usize).min(TINTS.len() - 1)], 3.75),
        }
    }
}
