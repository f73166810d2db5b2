//! How specks move: with the currents, around the ship, and away from explosions.

use bevy::prelude::*;

use super::specks::{Blast, Garbage, MarkedSpeck, Speck};
use crate::{
    bullets::{Key, TableCommands},
    game::{Arena, Content, FIELD, Place, Run, Ship},
    rounding,
};

/// Specks wrap round in a box this large, which just holds the view. Where the view is fixed,
/// unmarked ones do not wrap upwards or downwards, but sink out at the bottom.
pub(super) const WRAP: Vec2 =
    Vec2::new(FIELD.max.x - FIELD.min.x + 8.0, FIELD.max.y - FIELD.min.y + 8.0);
const TICKS_BETWEEN_STEERS: u32 = 2;
/// The share of the way to the current's velocity that a speck goes when it is steered.
const EASING: f32 = 0.1;
pub(super) const SINKING: f32 = 0.45;
const BOW_WAVE: f32 = 34.0;
/// Each blast costs a pass over every speck, so only this many of the largest are applied.
const MOST_BLASTS: usize = 3;

#[derive(Clone, Copy)]
struct Flow<'a> {
    /// It gives the currents their shape.
    place: Place,
    center: Vec2,
    /// The height of the box that the specks wrap round in.
    height: f32,
    ship: Vec2,
    /// The phases of the waves that make the currents, in turns.
    phases: [f32; 3],
    blasts: &'a [Blast],
}

/// Like a sine with a period of 1, from two parabolas. It vectorises, and is the same everywhere.
#[inline(always)]
fn wave(turns: f32) -> f32 {
    let part = rounding::remainder(turns);
    part * (8.0 - 16.0 * part.abs())
}

#[inline(always)]
fn wrapped(at: f32, center: f32, size: f32) -> f32 {
    let (is_over, is_under) = (at > center + size / 2.0, at < center - size / 2.0);
    at + if is_over { -size } else { 0.0 } + if is_under { size } else { 0.0 }
}

/// From 1 at no distance down to 0 at `radius`.
#[inline(always)]
fn nearness(squared_distance: f32, radius: f32) -> f32 {
    let share = 1.0 - squared_distance * (1.0 / (radius * radius));
    if share > 0.0 { share } else { 0.0 }
}

impl Flow<'_> {
    #[inline(always)]
    fn steer(&self, columns: [&mut [f32]; 4], keys: &[Key]) {
        let [slow, slower, quick] = self.phases;
        // Each has its own loop, so that it vectorises. Where a current converges, specks gather.
        match self.place {
            // Whirls. The third wave squeezes a little, which draws the specks into threads.
            Place::Cells => self.follow(
                columns,
                keys,
                #[inline(always)]
                |x, y| {
                    let (across, up) = (x * (2.0 / WRAP.x), y * (1.0 / WRAP.y));
                    let (sideways, upwards) = (wave(2.0 * up + slow), wave(across - slower));
                    let eddy = wave(across + 3.0 * up + 0.2 * sideways + quick);
                    (0.5 * sideways + 0.25 * eddy, 0.5 * upwards - 0.11 * eddy)
                },
            ),
            // Five lanes that snake a little, each falling at its own pace.
            Place::Lanes => self.follow(
                columns,
                keys,
                #[inline(always)]
                |x, y| {
                    let across = x * (5.0 / WRAP.x) + 0.12 * wave(y * (1.0 / WRAP.y) + slow);
                    (-0.06 * wave(across), 0.25 * wave(0.4 * across + slower))
                },
            ),
            // Rings round the middle, which turn in opposite ways.
            Place::Ring => self.follow(
                columns,
                keys,
                #[inline(always)]
                |x, y| {
                    let radius = (x * x + y * y + 100.0).sqrt();
                    let (round, out) =
                        (wave(radius * (1.0 / 220.0)), 0.17 * wave(radius * (1.0 / 110.0) + slow));
                    ((x * out - y * round) / radius, (y * out + x * round) / radius)
                },
            ),
            // Level rows that slide past each other.
            Place::Banks => self.follow(
                columns,
                keys,
                #[inline(always)]
                |_, y| {
                    let up = y * (3.0 / WRAP.y) + slower;
                    (0.9 * wave(up), 0.2 * wave(2.0 * up + 0.5))
                },
            ),
            // One great wheel, with tracks.
            Place::Platter => self.follow(
                columns,
                keys,
                #[inline(always)]
                |x, y| {
                    let (right, above) = (x + 130.0, y - 150.0);
                    let radius = (right * right + above * above + 100.0).sqrt();
                    let out = 0.12 * wave(radius * (1.0 / 72.0)) / radius;
                    (0.003 * above + right * out, 0.3 - 0.003 * right + above * out)
                },
            ),
            // Blobs that swell as they sink.
            Place::Heap => self.follow(
                columns,
                keys,
                #[inline(always)]
                |x, y| {
                    let (across, up) = (x * (4.0 / WRAP.x), y * (1.0 / 200.0) + 2.0 * slow);
                    (0.07 * wave(across + 0.15 * wave(up)), 0.12 * wave(up + 0.25 * across))
                },
            ),
        }
    }

    /// `current` gives the velocity at a place, apart from the sinking.
    #[inline(always)]
    fn follow(
        &self,
        [x, y, vx, vy]: [&mut [f32]; 4],
        keys: &[Key],
        current: impl Fn(f32, f32) -> (f32, f32),
    ) {
        let (Self { center, height, ship, .. }, len) = (*self, keys.len());
        let (x, y, vx, vy) = (&mut x[..len], &mut y[..len], &mut vx[..len], &mut vy[..len]);
        for ((((x, y), vx), vy), &key) in
            x.iter_mut().zip(&mut *y).zip(&mut *vx).zip(&mut *vy).zip(keys)
        {
            (*x, *y) = (wrapped(*x, center.x, WRAP.x), wrapped(*y, center.y, height));
            let (sideways, upwards) = current(*x, *y);
            let own = |shift: u32| {
                ((bytemuck::cast::<_, u32>(key) >> shift & 255) as i32 - 128) as f32 * 4e-4
            };
            let (right, above) = (*x - ship.x, *y - ship.y);
            let parting = 0.3 * nearness(right * right + above * above, BOW_WAVE);
            *vx += (sideways + own(0) + right * parting - *vx) * EASING;
            *vy += (upwards + own(8) + above * parting - SINKING - *vy) * EASING;
        }
        for &Blast { at, radius, force } in self.blasts {
            for (((x, y), vx), vy) in x.iter().zip(&*y).zip(&mut *vx).zip(&mut *vy) {
                let (right, above) = (x - at.x, y - at.y);
                let squared = right * right + above * above;
                let push = force * nearness(squared, radius) / (squared + 25.0).sqrt();
                (*vx, *vy) = (*vx + right * push, *vy + above * push);
            }
        }
    }
}

pub(super) fn drift(
    mut specks: TableCommands<Speck>,
    mut marked: TableCommands<MarkedSpeck>,
    mut garbage: ResMut<Garbage>,
    ship: Res<Ship>,
    arena: Res<Arena>,
    run: Res<Run>,
    content: Res<Content>,
) {
    let now = specks.now();
    if now.is_multiple_of(TICKS_BETWEEN_STEERS) {
        // Float sums depend on order, so blasts are sorted by value and not by when they happened.
        let blasts = &mut garbage.blasts;
        blasts.sort_by_key(|it| {
            std::cmp::Reverse([it.radius, it.force, it.at.x, it.at.y].map(f32::to_bits))
        });
        blasts.truncate(MOST_BLASTS);
        let phases = [900, 1_300, 500].map(|period| (now % period) as f32 / period as f32);
        let flow = Flow {
            place: if run.has_risk_rules() { content.place_of(run.stage) } else { Place::Cells },
            center: arena.view.center(),
            height: WRAP.y,
            ship: ship.position,
            phases,
            blasts,
        };
        let sinking = Flow { height: if arena.scrolls() { WRAP.y } else { f32::MAX }, ..flow };
        specks.par_chunks_mut(
            #[inline(always)]
            |it| sinking.steer([it.x, it.y, it.vx, it.vy], it.key),
        );
        marked.par_chunks_mut(
            #[inline(always)]
            |it| flow.steer([it.x, it.y, it.vx, it.vy], it.key),
        );
        blasts.clear();
    }
    let anywhere = arena.view.inflate(1e4);
    let floor = if arena.scrolls() { anywhere.min.y } else { -WRAP.y / 2.0 };
    specks.sweep(Rect { min: anywhere.min.with_y(floor), ..anywhere }, Rect::EMPTY, |_| {});
    marked.sweep(anywhere, Rect::EMPTY, |_| {});
}
