//! Sweeping a table against every [`Target`].

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Bullet, Id, MutationBuffer, Positions, Projectile, Row, Schema, Table, Target,
    grid::BATCH,
    parallel,
    target_index::{Listed, TargetIndex},
};

const PREFETCH_AHEAD: usize = 4;

/// What a bullet does to the targets whose layers are in the mask. It passes through the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contact {
    /// The bullet hits one target, and is despawned.
    Stop(u32),
    /// The bullet hits each target as it enters, and flies on. For a limit, despawn it by its id.
    Pierce(u32),
}

/// A bullet has hit a target.
///
/// The hits of one tick are the same in every mode, and so is the order of one bullet's hits.
/// Between bullets, the order follows the rows.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit<S: Schema = Bullet> {
    /// The entity with the [`Target`].
    pub target: Entity,
    /// The bullet's id. It is already stale, unless the bullet pierces.
    pub id: Id<S>,
    /// The bullet's whole row, as it is after this tick's move.
    pub bullet: S,
}

/// Every [`Target`], for [`sweep_targets`](crate::TableCommands::sweep_targets).
///
/// It reads `Transform`s and writes `Hit`s, so move targets and read hits in other systems.
#[derive(SystemParam)]
pub struct Targets<'w, 's, S: Schema = Bullet> {
    targets: Query<'w, 's, (Entity, &'static mut Target)>,
    positions: Positions<'w, 's>,
    hits: EventWriter<'w, Hit<S>>,
    index: Local<'s, TargetIndex>,
    /// For each chunk of rows, its pairs of a row and a target that it touches, by rising row.
    touching: Local<'s, Vec<Vec<(u32, u32)>>>,
}

impl<S: Projectile> Targets<'_, '_, S> {
    /// Writes a `Hit` for each target that a row's next move will touch.
    pub(super) fn hit(
        &mut self,
        now: u32,
        table: &mut Table<S>,
        buffer: &mut MutationBuffer<S>,
        contact: impl FnMut(S) -> Contact,
    ) {
        let rows = S::common(table.columns());
        let sample = (0..table.acting).step_by(1 + table.acting / TargetIndex::SAMPLE);
        self.index.rebuild(
            now,
            &mut self.targets,
            &self.positions,
            sample.map(|row| rows.bullet(row)),
        );
        if !self.index.listed.is_empty() {
            self.find_touching(table);
            self.resolve(now, table, buffer, contact);
        }
    }

    /// Fills `touching`. This only reads the table, so it can use threads in either mode.
    fn find_touching(&mut self, table: &Table<S>) {
        let (index, touching) = (&*self.index, &mut *self.touching);
        let (acting, strategy) = (table.acting, table.strategy);
        let (rows, chunk) = (S::common(table.columns()), strategy.chunk_rows());
        touching.resize_with(acting.div_ceil(chunk), Vec::new);
        let chunks = touching.iter_mut().enumerate();
        parallel::for_each(strategy.threads_for(acting), chunks, |(nth, pairs)| {
            pairs.clear();
            let end = acting.min((nth + 1) * chunk);
            for first in (nth * chunk..end).step_by(BATCH) {
                let span = first..end.min(first + BATCH);
                let motion = [rows.x, rows.y, rows.vx, rows.vy].map(|all| &all[span.clone()]);
                index.find_batch(strategy.kernel, (motion, &rows.style[span]), first, pairs);
            }
        });
    }

    /// Turns the touching pairs into hits. Like every pass, it goes from the last row to the first.
    fn resolve(
        &mut self,
        now: u32,
        table: &mut Table<S>,
        buffer: &mut MutationBuffer<S>,
        mut contact: impl FnMut(S) -> Contact,
    ) {
        let by_row = self.touching.iter().flat_map(|pairs| pairs.chunk_by(|a, b| a.0 == b.0));
        // A hit reads every column, and most of those are cold.
        let mut ahead = by_row.clone().rev().skip(PREFETCH_AHEAD);
        let mut entered: Vec<&Listed> = Vec::new();
        for pairs in by_row.rev() {
            ahead.next().inspect(|later| table.prefetch(later[0].0 as usize));
            let row = pairs[0].0 as usize;
            if buffer.despawns.contains(row) {
                continue;
            }
            let mut row = Row::new(table, buffer, row);
            let bullet = row.get();
            let (before, bullet) = (bullet.as_bullet(), bullet.moved());
            let touched = pairs.iter().map(|&(_, target)| &self.index.listed[target as usize]);
            match contact(bullet) {
                Contact::Stop(mask) => {
                    if let Some(first) = Listed::first(touched, mask, &before) {
                        self.hits.write(Hit { target: first.entity, id: row.id(), bullet });
                        row.despawn();
                    }
                }
                Contact::Pierce(mask) => {
                    let is_entered = |it: &Listed| before.age(now) <= 1 || !it.held(&before);
                    entered.extend(touched.filter(|it| it.layers & mask != 0 && is_entered(it)));
                    entered.sort_unstable_by(|a, b| a.compare(b, &before));
                    for it in entered.drain(..) {
                        self.hits.write(Hit { target: it.entity, id: row.id(), bullet });
                    }
                }
            }
        }
    }
}
