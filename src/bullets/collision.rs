//! Sweeping a table against every [`Target`].

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Bullet, Id, Positions, Projectile, Row, Schema, TableCommands, Target,
    grid::BATCH,
    parallel,
    target_index::{Listed, TargetIndex},
};

const PREFETCH_AHEAD: usize = 4;

/// What a bullet does to the targets whose layers are in the mask. It passes through the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contact {
    /// It hits one, and is despawned.
    Stop(u32),
    /// It hits each as it enters it, and flies on. To limit how many, despawn it by its id.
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
    /// It is stale already, unless the bullet pierces.
    pub id: Id<S>,
    /// All of its columns, at the end of the tick's move.
    pub bullet: S,
}

/// Every [`Target`], for [`sweep_targets`](TableCommands::sweep_targets).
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

impl<S: Projectile> TableCommands<'_, '_, S> {
    /// [`sweep`](Self::sweep), which also writes a [`Hit`] for each target that is hit on the way.
    ///
    /// `contact` is asked about each bullet that touches any target. Read the hits after this.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use cachestorm::*;
    ///
    /// const ENEMIES: u32 = 1 << 0;
    ///
    /// fn fly(mut shots: ShotCommands, mut targets: Targets<Shot>) {
    ///     let world = Rect::new(-500.0, -500.0, 500.0, 500.0);
    ///     shots.sweep_targets(world, &mut targets, |_| Contact::Stop(ENEMIES));
    /// }
    ///
    /// fn destroy(mut hits: EventReader<Hit<Shot>>, mut commands: Commands) {
    ///     hits.read().for_each(|hit| commands.entity(hit.target).try_despawn());
    /// }
    ///
    /// fn fire(mut shots: ShotCommands) {
    ///     let style = Style::new(Shape::Orb, Tint::Cyan, 4.0);
    ///     shots.spawn(Shot::new(shots.now(), Vec2::ZERO, Vec2::X * 90.0, style));
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(BulletPlugin::default()).add_systems(Tick, (fly, destroy, fire).chain());
    /// let world = app.world_mut();
    /// let enemy = world.spawn((Target::new(8.0, ENEMIES), Transform::from_xyz(40.0, 0.0, 0.0))).id();
    /// (0..2).for_each(|_| run_one_tick(world));
    /// assert!(world.get_entity(enemy).is_err());
    /// ```
    pub fn sweep_targets(
        &mut self,
        bounds: Rect,
        targets: &mut Targets<S>,
        contact: impl FnMut(S) -> Contact,
    ) {
        // Hits come first, so that a bullet's last move counts too.
        let rows = S::common(self.table.columns());
        let sample = (0..self.table.acting).step_by(1 + self.table.acting / TargetIndex::SAMPLE);
        let sample = sample.map(|row| rows.bullet(row));
        targets.index.rebuild(self.now(), &mut targets.targets, &targets.positions, sample);
        if !targets.index.listed.is_empty() {
            self.find_touching(&targets.index, &mut targets.touching);
            self.resolve(targets, contact);
        }
        self.sweep(bounds, Rect::EMPTY, |_| {});
    }

    /// It only reads, so it can use threads in either mode.
    fn find_touching(&self, index: &TargetIndex, touching: &mut Vec<Vec<(u32, u32)>>) {
        let (acting, strategy) = (self.table.acting, self.table.strategy);
        let (rows, chunk) = (S::common(self.table.columns()), strategy.chunk_rows());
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

    /// Last to first, as every pass is.
    fn resolve(&mut self, targets: &mut Targets<S>, mut contact: impl FnMut(S) -> Contact) {
        let (now, table, buffer) = (self.now(), &mut *self.table, &mut *self.buffer);
        let by_row = targets.touching.iter().flat_map(|pairs| pairs.chunk_by(|a, b| a.0 == b.0));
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
            let touched = pairs.iter().map(|&(_, target)| &targets.index.listed[target as usize]);
            match contact(bullet) {
                Contact::Stop(mask) => {
                    if let Some(first) = Listed::first(touched, mask, &before) {
                        targets.hits.write(Hit { target: first.entity, id: row.id(), bullet });
                        row.despawn();
                    }
                }
                Contact::Pierce(mask) => {
                    let is_entered = |it: &Listed| before.age(now) <= 1 || !it.held(&before);
                    entered.extend(touched.filter(|it| it.layers & mask != 0 && is_entered(it)));
                    entered.sort_unstable_by(|a, b| a.compare(b, &before));
                    for it in entered.drain(..) {
                        targets.hits.write(Hit { target: it.entity, id: row.id(), bullet });
                    }
                }
            }
        }
    }
}
