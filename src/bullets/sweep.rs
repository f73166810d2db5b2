//! The vectorised passes over a table: a kernel flags rows, and then the flagged few are handled.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::prelude::*;

use super::{
    BLOCK, MutationBuffer, Projectile, Row, Table, TableCommands, Zone,
    kernels::{Flags, Limits, Motion, one_sided},
    ones, parallel, row_set,
};

/// Blocks that immediate mode flags before it acts on them: few enough to still be in the cache.
const PAGE: usize = 64;

impl<S: Projectile> TableCommands<'_, '_, S> {
    /// Moves every row by its velocity, and despawns those that expire or leave `bounds`.
    ///
    /// `near` is called, before that despawn, on each row whose path may have crossed `watch`.
    /// Changing the row does not save it. Pass `Rect::EMPTY` to watch nothing. Any side of `bounds`
    /// may be infinite. A row whose position or velocity is not finite is always despawned.
    ///
    /// Call this once a tick for each table that you use.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use cachestorm::{BulletCommands, Hitbox};
    ///
    /// fn fly_and_hit(mut bullets: BulletCommands) {
    ///     let ship = Hitbox::still(Vec2::ZERO, 3.0);
    ///     let world = Rect::new(-800.0, -600.0, 800.0, 600.0);
    ///     bullets.sweep(world, ship.reach(), |row| {
    ///         if row.touches(&ship) {
    ///             row.despawn();
    ///         }
    ///     });
    /// }
    /// # bevy::ecs::system::assert_is_system(fly_and_hit);
    /// ```
    pub fn sweep(&mut self, bounds: Rect, watch: Rect, near: impl FnMut(Row<'_, S>)) {
        let limits = Limits::new(self.now(), bounds, watch);
        let kernel = self.table.strategy.kernel;
        let one_sided = one_sided(bounds);
        self.table.swept_at = self.now();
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
        self.pass(advance, near);
    }

    /// Like [`visit`](Self::visit), but only for rows whose centre lies in `zone`.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use cachestorm::{BulletCommands, Zone};
    ///
    /// fn parry_and_bomb(mut bullets: BulletCommands) {
    ///     let blade = Zone::Capsule { from: Vec2::ZERO, to: Vec2::new(30.0, 40.0), radius: 6.0 };
    ///     bullets.visit_in(blade, |mut row| row.set(row.get().with_velocity(Vec2::Y * 9.0)));
    ///     bullets.despawn_in(Zone::Disc { center: Vec2::NEG_Y * 200.0, radius: 80.0 });
    /// }
    /// # bevy::ecs::system::assert_is_system(parry_and_bomb);
    /// ```
    pub fn visit_in(&mut self, zone: Zone, each: impl FnMut(Row<'_, S>)) {
        self.pass_over(zone, |inside| Flags { gone: 0, near: inside }, each);
    }

    /// Despawns every row whose centre lies in `zone`, and returns how many there were.
    pub fn despawn_in(&mut self, zone: Zone) -> usize {
        let before = self.population();
        self.pass_over(zone, |inside| Flags { gone: inside, near: 0 }, |_| {});
        before - self.population()
    }

    fn pass_over(
        &mut self,
        zone: Zone,
        flag: impl Fn(u64) -> Flags + Sync,
        each: impl FnMut(Row<'_, S>),
    ) {
        let kernel = self.table.strategy.kernel;
        let select = |motion: Motion<'_>, flags: &mut [Flags]| {
            kernel.select(motion.x, motion.y, zone, |block, inside| flags[block] = flag(inside));
        };
        self.pass(select, each);
    }

    fn pass(
        &mut self,
        kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
        near: impl FnMut(Row<'_, S>),
    ) {
        let (table, buffer, flags) = (&mut *self.table, &mut *self.buffer, &mut *self.flags);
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
        // A row that is near is shown to the caller before it goes.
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

/// Each despawn moves rows under the pass, so it stays on one thread, and goes last to first.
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
