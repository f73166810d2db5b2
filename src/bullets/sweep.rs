//! The sweep: the one pass in each tick that moves every row, and where most despawns come from.
//!
//! A kernel moves a block of 64 rows, and returns two words with a bit for each row: `gone` if it has
//! expired or left the world, and `near` if the caller must look at it. `kernels/scalar.rs` is that
//! kernel as a plain loop. Only the few rows that have a bit set are then handled one by one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::prelude::*;

use super::{
    BLOCK, Projectile, Row, Table, Zone,
    kernels::{Flags, Limits, Motion, one_sided},
    ones, parallel, row_set,
};

/// Blocks that immediate mode flags before it acts on them: few enough to still be in the cache.
const PAGE: usize = 64;

/// Why a sweep despawned a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// Its time ran out.
    Expired,
    /// It left the bounds, or its position was not finite.
    Left,
}

/// A table, and room for a pass's flags.
pub(super) struct Pass<'a, S: Projectile> {
    pub table: &'a mut Table<S>,
    pub flags: &'a mut Vec<Flags>,
    /// Where a sweep lists the rows that it despawns, if anyone has asked.
    pub departed: Option<&'a mut Vec<S>>,
}

impl<S: Projectile> Pass<'_, S> {
    pub fn sweep(mut self, now: u32, bounds: Rect, watch: Rect, near: impl FnMut(Row<'_, S>)) {
        let limits = Limits::new(now, bounds, watch);
        let kernel = self.table.strategy.kernel;
        let one_sided = one_sided(bounds);
        let has_moved = self.table.is_ticking && self.table.has_moved;
        (self.table.swept_at, self.table.has_moved) = (now, true);
        self.table.warnings.note_sweep(self.table.is_ticking);
        let departed = self.departed.take();
        let advance = |motion: Motion<'_>, flags: &mut [Flags]| {
            let Motion { x, y, .. } = motion;
            match has_moved {
                false => kernel.advance(Motion { x, y, ..motion }, &limits, flags),
                true => kernel.flag(Motion { x, y, ..motion }, &limits, flags),
            }
            if let Some(kept) = one_sided {
                kernel.select(x, y, Zone::Box(kept), |block, inside| {
                    let rows = (x.len() - block * BLOCK).min(BLOCK);
                    flags[block].gone |= !inside & u64::MAX >> (BLOCK - rows);
                });
            }
        };
        self.run(advance, near, departed);
    }

    /// A pass that moves nothing. `flag` turns the bits of the rows inside `zone` into their flags.
    pub fn over(
        self,
        zone: Zone,
        flag: impl Fn(u64) -> Flags + Sync,
        near: impl FnMut(Row<'_, S>),
    ) {
        let kernel = self.table.strategy.kernel;
        let select = |motion: Motion<'_>, flags: &mut [Flags]| {
            kernel.select(motion.x, motion.y, zone, |block, inside| flags[block] = flag(inside));
        };
        self.run(select, near, None);
    }

    /// Offers the rows that are in any of the zones, after one pass over their positions.
    pub fn over_any(self, zones: &[Zone], near: impl FnMut(Row<'_, S>)) {
        let kernel = self.table.strategy.kernel;
        // The slack keeps rounding from hiding a row on the edge of a zone.
        let all = zones.iter().fold(Rect::EMPTY, |all, it| all.union(it.bounds().inflate(1.0)));
        let select = |Motion { x, y, .. }: Motion<'_>, flags: &mut [Flags]| {
            kernel.select(x, y, Zone::Box(all), |block, inside| {
                flags[block] = Flags { gone: 0, near: inside }
            });
            let blocks = flags.iter_mut().zip(x.chunks(BLOCK).zip(y.chunks(BLOCK)));
            for (flags, (x, y)) in blocks.filter(|it| it.0.near != 0) {
                flags.near = 0;
                zones
                    .iter()
                    .for_each(|&zone| kernel.select(x, y, zone, |_, inside| flags.near |= inside));
            }
        };
        self.run(select, near, None);
    }

    fn run(
        self,
        kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
        near: impl FnMut(Row<'_, S>),
        departed: Option<&mut Vec<S>>,
    ) {
        let Self { table, flags, .. } = self;
        flags.resize(table.acting.div_ceil(BLOCK), Flags::default());
        if table.is_buffering() {
            buffered_pass(table, flags, kernel, near, departed);
        } else {
            immediate_pass(table, flags, kernel, near, departed);
        }
    }
}

/// No row moves until cleanup, so threads can share the table, and a despawn is one bit.
fn buffered_pass<S: Projectile>(
    table: &mut Table<S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
    mut near: impl FnMut(Row<'_, S>),
    mut departed: Option<&mut Vec<S>>,
) {
    let (rows, strategy) = (table.acting, table.strategy);
    let motion = table.rows.motion().rows(0..rows);
    let chunk = strategy.chunk_rows();
    let despawns = table.buffer.despawns.words_mut(rows).chunks_mut(chunk / BLOCK);
    let chunks = motion.chunks(chunk).zip(flags.chunks_mut(chunk / BLOCK)).zip(despawns);
    // The rows that the caller must see before they go are left for `handle`.
    let listed = if departed.is_some() { u64::MAX } else { 0 };
    let shown = |flags: &Flags| flags.near | flags.gone & listed;
    let added = AtomicUsize::new(0);
    parallel::for_each(strategy.threads_for(rows), chunks, |((motion, flags), despawns)| {
        kernel(motion, flags);
        // This is the despawn: the `gone` bits are set in the buffer, 64 rows at a time.
        let gone = flags.iter().map(|flags| flags.gone & !shown(flags));
        added.fetch_add(
            strategy.kernel.vectorize(
                #[inline(always)]
                || row_set::merge(despawns, gone),
            ),
            Relaxed,
        );
    });
    let added = added.into_inner();
    table.buffer.despawns.count_added(added);
    table.totals.despawned += added as u64;

    for (block, &flags) in flags.iter().enumerate().rev().filter(|(_, flags)| shown(flags) != 0) {
        handle(table, block, flags, &mut near, &mut departed);
    }
}

/// Each despawn moves other rows, so this pass stays on one thread, and goes last to first.
fn immediate_pass<S: Projectile>(
    table: &mut Table<S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]),
    mut near: impl FnMut(Row<'_, S>),
    mut departed: Option<&mut Vec<S>>,
) {
    let rows = table.acting;
    for (page, flags) in flags.chunks_mut(PAGE).enumerate().rev() {
        let first = page * PAGE;
        let span = first * BLOCK..rows.min((first + PAGE) * BLOCK);
        kernel(table.rows.motion().rows(span), flags);
        for (block, flags) in (first..).zip(&*flags) {
            ones(flags.gone).for_each(|bit| table.prefetch(block * BLOCK + bit));
        }
        for (offset, &flags) in flags.iter().enumerate().rev() {
            handle(table, first + offset, flags, &mut near, &mut departed);
        }
    }
}

/// Acts on the flagged rows of one block, last to first.
#[inline]
fn handle<S: Projectile>(
    table: &mut Table<S>,
    block: usize,
    flags: Flags,
    near: &mut impl FnMut(Row<'_, S>),
    departed: &mut Option<&mut Vec<S>>,
) {
    let mut waiting = (flags.gone | flags.near) & !table.buffer.despawns.word(block);
    while let Some(bit) = waiting.checked_ilog2() {
        waiting ^= 1 << bit;
        let row = block * BLOCK + bit as usize;
        let despawned = table.totals.despawned;
        if flags.near >> bit & 1 == 1 {
            near(Row::new(table, row));
        }
        // `near` may have despawned it, and in immediate mode `row` then names another bullet.
        if flags.gone >> bit & 1 == 1 && table.totals.despawned == despawned {
            departed.iter_mut().for_each(|list| list.push(table.rows.get(row)));
            table.despawn(row);
        }
    }
}
