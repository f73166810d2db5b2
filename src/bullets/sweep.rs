//! The vectorised passes over a table: a kernel flags rows, and then the flagged few are handled.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::prelude::*;

use super::{
    BLOCK, Projectile, Row, TableCommands, Zone,
    editor::Editor,
    kernels::{Flags, Limits, Motion},
    ones,
    parallel::{self, CHUNK},
    row_set,
};

/// Blocks that immediate mode flags before it acts on them: few enough to still be in the cache.
const PAGE: usize = 64;

impl<S: Projectile> TableCommands<'_, '_, S> {
    /// Moves every row by its velocity, and despawns those that expire or leave `bounds`.
    ///
    /// `near` is called, before that despawn, on each row whose path may have crossed `watch`.
    /// Changing the row does not save it. Pass `Rect::EMPTY` to watch nothing.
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
        let (editor, flags) = self.editor_and_flags();
        let kernel = editor.table.strategy.kernel;
        pass(editor, flags, |motion, flags| kernel.advance(motion, &limits, flags), near);
    }

    /// Like [`visit`](Self::visit), but only for rows whose centre lies in `zone`.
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
        let (editor, flags) = self.editor_and_flags();
        let kernel = editor.table.strategy.kernel;
        let select = |motion: Motion<'_>, flags: &mut [Flags]| {
            kernel.select(motion.x, motion.y, zone, |block, inside| flags[block] = flag(inside));
        };
        pass(editor, flags, select, each);
    }
}

fn pass<S: Projectile>(
    editor: Editor<'_, S>,
    flags: &mut Vec<Flags>,
    kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
    near: impl FnMut(Row<'_, S>),
) {
    flags.resize(editor.table.settled.div_ceil(BLOCK), Flags::default());
    if editor.is_buffering() {
        buffered_pass(editor, flags, kernel, near);
    } else {
        immediate_pass(editor, flags, kernel, near);
    }
}

/// No row moves until cleanup, so threads can share the table, and a despawn is one bit.
fn buffered_pass<S: Projectile>(
    mut editor: Editor<'_, S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]) + Sync,
    mut near: impl FnMut(Row<'_, S>),
) {
    let (rows, strategy) = (editor.table.settled, editor.table.strategy);
    let motion = S::motion(&mut editor.table.rows.columns).rows(0..rows);
    let despawns = editor.buffer.despawns.words_mut(rows).chunks_mut(CHUNK / BLOCK);
    let chunks = motion.chunks(CHUNK).zip(flags.chunks_mut(CHUNK / BLOCK)).zip(despawns);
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
    editor.buffer.despawns.count_added(added);
    editor.table.totals.despawned += added as u64;

    for (block, &flags) in flags.iter().enumerate().rev().filter(|(_, flags)| flags.near != 0) {
        handle(&mut editor, block, flags, &mut near);
    }
}

/// Each despawn moves rows under the pass, so it stays on one thread, and goes last to first.
fn immediate_pass<S: Projectile>(
    mut editor: Editor<'_, S>,
    flags: &mut [Flags],
    kernel: impl Fn(Motion<'_>, &mut [Flags]),
    mut near: impl FnMut(Row<'_, S>),
) {
    let rows = editor.table.settled;
    for (page, flags) in flags.chunks_mut(PAGE).enumerate().rev() {
        let first = page * PAGE;
        let span = first * BLOCK..rows.min((first + PAGE) * BLOCK);
        kernel(S::motion(&mut editor.table.rows.columns).rows(span), flags);
        for (block, flags) in (first..).zip(&*flags) {
            ones(flags.gone).for_each(|bit| editor.table.prefetch(block * BLOCK + bit));
        }
        for (offset, &flags) in flags.iter().enumerate().rev() {
            handle(&mut editor, first + offset, flags, &mut near);
        }
    }
}

/// Acts on the flagged rows of one block, last to first.
#[inline]
fn handle<S: Projectile>(
    editor: &mut Editor<'_, S>,
    block: usize,
    flags: Flags,
    near: &mut impl FnMut(Row<'_, S>),
) {
    let mut waiting = (flags.gone | flags.near) & !editor.buffer.despawns.word(block);
    while let Some(bit) = waiting.checked_ilog2() {
        waiting ^= 1 << bit;
        let row = block * BLOCK + bit as usize;
        let despawned = editor.table.totals.despawned;
        if flags.near >> bit & 1 == 1 {
            near(Row::new(editor.reborrow(), row));
        }
        // `near` may have despawned it, and in immediate mode `row` then names another bullet.
        if flags.gone >> bit & 1 == 1 && editor.table.totals.despawned == despawned {
            editor.despawn(row);
        }
    }
}
