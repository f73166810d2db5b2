//! One pass over the rows: each that is in view is listed as an instance, or added to the density
//! image. Every layout comes through here.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicIsize, Ordering::Relaxed},
};

use bevy::prelude::*;

use super::{
    density::{Grid, LightQueue},
    light::{Light, Lights},
    plan::{Census, Plan},
};
use crate::bullets::{
    BLOCK, Bullet, CommonColumns, Kernel, Key, Style, Zone, ones, parallel, prefetch,
};

/// No part of a quad is further from its centre than this many radii: see the shader's `outline`.
const QUAD_REACH: f32 = 3.0;
/// Rows in one piece of parallel work.
pub(crate) const PIECE: usize = 65_536;
/// With this many of its rows near the view, a block is cheaper to take whole than row by row.
const DENSE_BLOCK: u32 = 16;

/// The pieces of a table, each with the number of its first row.
pub(super) fn pieces<'a>(
    rows: &CommonColumns<'a>,
) -> impl DoubleEndedIterator<Item = (usize, CommonColumns<'a>)> + Send {
    let len = rows.x.len();
    (0..len).step_by(PIECE).map(move |first| (first, rows.span(first..len.min(first + PIECE))))
}

/// What the threads of a pass leave behind. It is kept between frames for its allocations.
#[derive(Default)]
pub(super) struct Found {
    /// The instances of each piece of work, with the piece's place in the drawing order.
    pub lists: Vec<(usize, Vec<Bullet>)>,
    pub spare_lists: Vec<Vec<Bullet>>,
    /// Density sums: a set for each thread that was at work at the same time.
    pub sums: Vec<Vec<Light>>,
    pub census: Census,
}

/// How each row is treated.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub view: Rect,
    /// No row outside this can be in view.
    pub coarse_view: Rect,
    pub near_player: Rect,
    pub plan: Plan,
    pub grid: Grid,
}

impl Limits {
    pub fn new(view: Rect, near_player: Option<Rect>, plan: Plan, grid: Grid) -> Self {
        let coarse_view = view.inflate((Style::MAX_RADIUS * QUAD_REACH).max(grid.texel));
        Self { view, coarse_view, near_player: near_player.unwrap_or(Rect::EMPTY), plan, grid }
    }

    #[inline(always)]
    fn is_near_player(&self, x: f32, y: f32) -> bool {
        let Rect { min, max } = self.near_player;
        (min.x <= x) & (x <= max.x) & (min.y <= y) & (y <= max.y)
    }

    #[inline(always)]
    fn may_be_instance(&self, x: f32, y: f32, style: Style) -> bool {
        (f32::from(style.quarters()) >= self.plan.shapeless) | self.is_near_player(x, y)
    }
}

pub(crate) struct Pass<'a> {
    pub kernel: Kernel,
    pub threads: usize,
    pub(super) limits: Limits,
    pub(super) lights: &'a Lights,
    /// How many more instances may be listed. Past that they are only counted, for a better plan.
    pub(super) room: AtomicIsize,
    pub(super) found: Mutex<&'a mut Found>,
}

impl<'a> Pass<'a> {
    /// A culler for one thread's piece of the rows. Pieces are drawn by rising `order`.
    pub fn culler(&self, order: usize) -> Culler<'_, 'a> {
        let (list, mut sums) = {
            let mut found = self.found();
            (found.spare_lists.pop().unwrap_or_default(), found.sums.pop().unwrap_or_default())
        };
        if self.limits.plan.is_split {
            sums.resize(self.limits.grid.sums_len(), 0);
        }
        let has_room = self.room.load(Relaxed) >= 0;
        let (limits, queue, census) = (self.limits, default(), default());
        Culler { pass: self, limits, order, has_room, list, sums, queue, census }
    }

    pub(super) fn add_columns(&self, rows: &CommonColumns<'_>) {
        // The sweep and the cleanup end on the last rows, so those are still in the cache.
        parallel::for_each(self.threads, pieces(rows).rev(), |(first, piece)| {
            self.culler(first).add_columns(&piece)
        });
    }

    fn found(&self) -> MutexGuard<'_, &'a mut Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes in rows, and hands what it has found to its pass when it is dropped.
pub(crate) struct Culler<'p, 'a> {
    pass: &'p Pass<'a>,
    limits: Limits,
    order: usize,
    has_room: bool,
    list: Vec<Bullet>,
    sums: Vec<Light>,
    queue: LightQueue,
    census: Census,
}

impl Culler<'_, '_> {
    /// Adds a row. `style` is called only near the view, and `whole` only for a possible instance.
    #[inline(always)]
    pub fn add(&mut self, at: Vec2, style: impl FnOnce() -> Style, whole: impl Fn() -> Bullet) {
        if self.limits.coarse_view.contains(at) {
            let style = style();
            if !(self.limits.may_be_instance(at.x, at.y, style)
                && self.try_instance(at, style, whole))
            {
                self.add_light(at, style);
            }
        }
    }

    /// Lists the row as an instance if it should be one. `false` leaves it to the density image.
    #[inline(always)]
    fn try_instance(&mut self, at: Vec2, style: Style, whole: impl Fn() -> Bullet) -> bool {
        let Limits { view, plan, .. } = &self.limits;
        let margin = whole().velocity().abs() + style.radius() * QUAD_REACH;
        if !(Rect { min: view.min - margin, max: view.max + margin }).contains(at) {
            return !plan.is_split;
        }
        if self.limits.is_near_player(at.x, at.y) {
            self.census.near_player += 1;
        } else {
            self.census.shaped[usize::from(style.quarters())] += 1;
            if !plan.makes_instance(style.quarters(), || -> Key { whole().key }) {
                return false;
            }
        }
        self.census.instanced += 1;
        if self.has_room {
            self.list.push(whole());
        }
        true
    }

    #[inline(always)]
    fn add_light(&mut self, at: Vec2, style: Style) {
        if let (texel, true) = self.limits.grid.texel_at(at.x, at.y) {
            self.queue.add(
                &mut self.sums,
                self.limits.grid.index(texel),
                self.pass.lights.of(style),
            );
            self.census.lit = self.census.lit.union_point(texel);
            self.census.in_density += 1;
            self.census.radius_sum += u64::from(style.quarters());
        }
    }

    /// The vector kernel finds the rows near the view. Scattered ones are taken a batch at a time,
    /// so that their other columns can be fetched ahead.
    fn add_columns(&mut self, rows: &CommonColumns<'_>) {
        let Limits { coarse_view, plan, .. } = self.limits;
        let needs_all_columns = !plan.is_split || plan.usual_radius * 1.25 >= plan.shapeless;
        let (mut waiting, mut count) = ([0; 2 * BLOCK], 0);
        self.pass.kernel.select(
            rows.x,
            rows.y,
            Zone::Box(coarse_view),
            #[inline(always)]
            |block, inside| {
                let first = block * BLOCK;
                if inside.count_ones() >= DENSE_BLOCK && self.add_block_of_specks(rows, first) {
                    return;
                }
                for row in ones(inside).map(|bit| first + bit) {
                    prefetch(rows.style, row);
                    if needs_all_columns {
                        rows.prefetch_rest(row);
                    }
                    waiting[count] = row as u32;
                    count += 1;
                }
                if count >= BLOCK {
                    self.add_rows(rows, &waiting[..std::mem::take(&mut count)]);
                }
            },
        );
        self.add_rows(rows, &waiting[..count]);
    }

    fn add_rows(&mut self, rows: &CommonColumns<'_>, listed: &[u32]) {
        for row in listed.iter().map(|&row| row as usize) {
            self.add(Vec2::new(rows.x[row], rows.y[row]), || rows.style[row], || rows.bullet(row));
        }
    }

    /// `add_light` for a whole block, in loops that vectorise. It does nothing, and returns
    /// `false`, if any row may be an instance.
    #[inline(always)]
    fn add_block_of_specks(&mut self, rows: &CommonColumns<'_>, first: usize) -> bool {
        let (Some(x), Some(y), Some(style), Some(lights)) = (
            rows.x[first..].first_chunk::<BLOCK>(),
            rows.y[first..].first_chunk::<BLOCK>(),
            rows.style[first..].first_chunk::<BLOCK>(),
            self.pass.lights.of_shapes().filter(|_| self.limits.plan.is_split),
        ) else {
            return false;
        };
        let (limits, spare) = (self.limits, self.limits.grid.len() as u32);
        let (mut texels, mut styles) = ([0; BLOCK], [0; BLOCK]);
        let (mut candidates, mut landed, mut radii, mut lit) = (0, 0, 0, URect::EMPTY);
        for row in 0..BLOCK {
            let (texel, lands) = limits.grid.texel_at(x[row], y[row]);
            let hidden = u32::from(lands).wrapping_sub(1);
            lit = URect { min: lit.min.min(texel | hidden), max: lit.max.max(texel & !hidden) };
            texels[row] = if lands { limits.grid.index(texel) } else { spare + row as u32 };
            styles[row] = Lights::shape_index(style[row]);
            candidates += u32::from(limits.may_be_instance(x[row], y[row], style[row]));
            landed += u32::from(lands);
            radii += if lands { u32::from(style[row].quarters()) } else { 0 };
        }
        if candidates == 0 {
            let light = |row: usize| lights[styles[row] as usize % lights.len()];
            self.queue.add_block(&mut self.sums, &texels, light);
            self.census.in_density += landed as usize;
            self.census.radius_sum += u64::from(radii);
            self.census.lit = self.census.lit.union(lit);
        }
        candidates == 0
    }
}

impl Drop for Culler<'_, '_> {
    fn drop(&mut self) {
        self.queue.flush(&mut self.sums);
        let budgeted = self.census.instanced - self.census.near_player;
        self.pass.room.fetch_sub(budgeted as isize, Relaxed);
        let mut found = self.pass.found();
        found.census.add(&self.census);
        found.sums.push(std::mem::take(&mut self.sums));
        found.lists.push((self.order, std::mem::take(&mut self.list)));
    }
}
