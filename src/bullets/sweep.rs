//! The sweep: the one pass in each tick that moves every row, and where most despawns come from.
//!
//! A kernel moves a block of 64 rows, and returns two words with a bit for each row: `gone` if it has
//! expired or left the world, and `near` if the caller must look at it. `kernels/scalar.rs` is that
//! kernel as a plain loop. Only the few rows that have a bit set are then handled one by one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::prelude::*;

use super::{
    BLOCK, MutationBuffer, Projectile, Row, Table, Zone,
    kernels::{Flags, Limits, Motion, one_sided},
    ones, parallel, row_set,
};

/// Blocks that immediate mode flags before it acts on them: few enough to still be in the cache.
const PAGE: usize = 64;

/// A table, its buffer, and room for a pass's flags.
pub(super) struct Pass<'a, S: Projectile> {
    pub table: &'a mut Table<S>,
    pub buffer: &'a mut MutationBuffer<S>,
    pub flags: &'a mut Vec<Flags>,
}

impl<S: Projectile> Pass<'_, S> {
    pub fn sweep(self, now: u32, bounds: Rect, watch: Rect, near: impl FnMut(Row<'_, S>)) {
        let limits = Limits::new(now, bounds, watch);
        let kernel = self.table.strategy.kernel;
        let one_sided = one_sided(bounds);
        self.table.swept_at = now;
        let advance = |motion: Motion<'_>, flags: &mut [Flags]| {
            let Motion { x, y, .. } = motion;
            kernel.advance(Motion { x, y, ..motion }, &limits, flags);
            if let Some(kept) = one_sided {
                kernel.select(x, y, Zone::Box(kept), |block, inside| {
                    let rows = (x.len() - block * BLOCK).min(BLOCK);
                    flags[block].gone |= !inside & u64::MAX >> (BLOCK - rows);
                });
            }
        };
        self.run(advance, near);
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
        self.run(select, near);
    }

    fn run(self, kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync, near: impl FnMut(Row<'_, S>)) {
        let Self { table, buffer, flags } = self;
        flags.resize(table.acting.div_ceil(BLOCK), Flags::default());
        if buffer.is_buffering(table) {
            buffered_pass(table, buffer, flags, kernel, near);
        } else {
            immediate_pass(table, buffer, flags, kernel, near);
        }
    }
}

/// No row moves until cleanup, so threads can share the table, and a despawn is one bit.
fn buffered_pass<S: Projectile>(
    table: &mut Table<S>,
    buffer: &mut MutationBuffer<S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
    mut near: impl FnMut(Row<'_, S>),
) {
    let (rows, strategy) = (table.acting, table.strategy);
    let motion = table.rows.motion().rows(0..rows);
    let chunk = strategy.chunk_rows();
    let despawns = buffer.despawns.words_mut(rows).chunks_mut(chunk / BLOCK);
    let chunks = motion.chunks(chunk).zip(flags.chunks_mut(chunk / BLOCK)).zip(despawns);
    let added = AtomicUsize::new(0);
    parallel::for_each(strategy.threads_for(rows), chunks, |((motion, flags), despawns)| {
        kernel(motion, flags);
        // This is the despawn: the `gone` bits are set in the buffer, 64 rows at a time. A row that
        // is also near is left for `handle`, because the caller must see it before it goes.
        let gone = flags.iter().map(|flags| flags.gone & !flags.near);
        added.fetch_add(
            strategy.kernel.vectorize(
                #[inline(always)]
                || row_set::merge(despawns, gone),
            ),
            Relaxed,
        );
    });
    let added = added.into_inner();
    buffer.despawns.count_added(added);
    table.totals.despawned += added as u64;

    for (block, &flags) in flags.iter().enumerate().rev().filter(|(_, flags)| flags.near != 0) {
        handle(table, buffer, block, flags, &mut near);
    }
}

/// Each despawn moves other rows, so this pass stays on one thread, and goes last to first.
fn immediate_pass<S: Projectile>(
    table: &mut Table<S>,
    buffer: &mut MutationBuffer<S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]),
    mut near: impl FnMut(Row<'_, S>),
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
            handle(table, buffer, first + offset, flags, &mut near);
        }
    }
}

/// Acts on the flagged rows of one block, last to first.
#[inline]
fn handle<S: Projectile>(
    table: &mut Table<S>,
    buffer: &mut MutationBuffer<S>,
    block: usize,
    flags: Flags,
    near: &mut impl FnMut(Row<'_, S>),
) {
    let mut waiting = (flags.gone | flags.near) & !buffer.despawns.word(block);
    while let Some(bit) = waiting.checked_ilog2() {
        waiting ^= 1 << bit;
        let row = block * BLOCK + bit as usize;
        let despawned = table.totals.despawned;
        if flags.near >> bit & 1 == 1 {
            near(Row::new(table, buffer, row));
        }
        // `near` may have despawned it, and in immediate mode `row` then names another bullet.
        if flags.gone >> bit & 1 == 1 && table.totals.despawned == despawned {
            buffer.despawn(table, row);
        }
    }
}
