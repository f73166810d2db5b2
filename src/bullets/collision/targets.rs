//! Sweeping a table against every [`Target`](crate::Target).

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    circle_grid::BATCH,
    hits::HitQueues,
    target_index::{Listed, TargetIndex},
};
use crate::bullets::{Bullet, Hit, Projectile, Schema, Table, TargetMoves, parallel};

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

/// Every [`Target`](crate::Target), for [`sweep_targets`](crate::TableCommands::sweep_targets).
///
/// It reads each `Target` and `Transform`, and writes `Hit`s. So change those two, and read the hits,
/// in other systems.
#[derive(SystemParam)]
pub struct Targets<'w, 's, S: Schema = Bullet> {
    #[system_param(
        validation_message = "This table is missing. Add `BulletPlugin`, and for a row type of your own, `TablePlugin::<YourRow>::default()`"
    )]
    queues: ResMut<'w, HitQueues<S>>,
    hits: EventWriter<'w, Hit<S>>,
    targets: TargetMoves<'w, 's>,
    index: Local<'s, TargetIndex>,
    /// For each chunk of rows, its pairs of a row and a target that it touches, by rising row.
    touching: Local<'s, Vec<Vec<(u32, u32)>>>,
}

impl<S: Projectile> Targets<'_, '_, S> {
    /// Writes a `Hit` for each target that a row touches in this tick's move.
    pub(crate) fn hit(
        &mut self,
        now: u32,
        table: &mut Table<S>,
        contact: impl FnMut(S) -> Contact,
    ) {
        let rows = S::common(table.columns());
        let sample = (0..table.acting).step_by(1 + table.acting / TargetIndex::SAMPLE);
        self.index.rebuild(now, &mut self.targets, sample.map(|row| rows.bullet(row)));
        table.contacts.begin(now);
        if !self.index.listed.is_empty() {
            self.find_touching(table);
            self.resolve(now, table, contact);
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
                let mut starts;
                let motion = if table.is_ticking && table.has_moved {
                    // The index takes a move from its start, and an earlier sweep has left them at its end.
                    starts = [[0.0; BATCH]; 2];
                    for (axis, row) in
                        (0..2).flat_map(|axis| (0..span.len()).map(move |row| (axis, row)))
                    {
                        starts[axis][row] = motion[axis][row] - motion[axis + 2][row];
                    }
                    [&starts[0], &starts[1], motion[2], motion[3]]
                } else {
                    motion
                };
                index.find_batch(strategy.kernel, motion, &rows.style[span], first, pairs);
            }
        });
    }

    /// Turns the touching pairs into hits. Like every pass, it goes from the last row to the first.
    fn resolve(&mut self, now: u32, table: &mut Table<S>, mut contact: impl FnMut(S) -> Contact) {
        let by_row = self.touching.iter().flat_map(|pairs| pairs.chunk_by(|a, b| a.0 == b.0));
        // A hit reads every column, and most of those are cold.
        let mut ahead = by_row.clone().rev().skip(PREFETCH_AHEAD);
        let mut entered: Vec<&Listed> = Vec::new();
        for pairs in by_row.rev() {
            ahead.next().inspect(|later| table.prefetch(later[0].0 as usize));
            let row = pairs[0].0 as usize;
            if table.buffer.despawns.contains(row) {
                continue;
            }
            let stored = table.rows.get(row);
            let shifted = |moves: f32| {
                let it = stored.as_bullet();
                Bullet { x: it.x + moves * it.vx, y: it.y + moves * it.vy, ..it }
            };
            let (before, bullet) = match table.is_ticking && table.has_moved {
                true => (shifted(-1.0), stored),
                false => (stored.as_bullet(), stored.with_common_fields(shifted(1.0))),
            };
            let touched = pairs.iter().map(|&(_, target)| &self.index.listed[target as usize]);
            let (contact, is_ticking) = (contact(bullet), table.is_ticking);
            match contact {
                Contact::Stop(mask) => entered.extend(Listed::first(touched, mask, &before)),
                Contact::Pierce(mask) => {
                    let id = table.ids.track(row);
                    entered.extend(touched.filter(|it| {
                        let was_put_there =
                            table.contacts.is_new(id, it.motion.identity) && it.motion.was_hittable;
                        it.layers & mask != 0
                            && (before.age(now) <= 1 || !it.held(&before) || was_put_there)
                    }));
                    entered.sort_unstable_by(|a, b| a.compare(b, &before));
                }
            }
            let is_stopped = matches!(contact, Contact::Stop(_)) && !entered.is_empty();
            for target in entered.drain(..) {
                let hit = Hit { target: target.entity, id: table.ids.track(row), bullet };
                self.hits.write(hit);
                if is_ticking {
                    self.queues.tell_frames(now, hit);
                }
            }
            if is_stopped {
                table.despawn(row);
            }
        }
    }
}
