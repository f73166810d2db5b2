//! Systems that loop over whole columns.

use super::{Schema, TableCommands, parallel};

impl<S: Schema> TableCommands<'_, '_, S> {
    /// Every column of the rows that act in this tick, as a mutable slice under the column's name.
    ///
    /// Some of those rows may have been despawned in this tick. To get the same outcome in every
    /// mode, change nothing but the row that you are on.
    ///
    /// ```
    /// use cachestorm::BulletCommands;
    ///
    /// fn gravity(mut bullets: BulletCommands) {
    ///     bullets.columns_mut().vy.iter_mut().for_each(|vy| *vy -= 0.1);
    /// }
    /// # bevy::ecs::system::assert_is_system(gravity);
    /// ```
    ///
    /// No row can come or go while the slices are held:
    ///
    /// ```compile_fail,E0499
    /// fn spawn_meanwhile(mut bullets: cachestorm::BulletCommands, bullet: cachestorm::Bullet) {
    ///     let columns = bullets.columns_mut();
    ///     bullets.spawn(bullet);
    ///     columns.x[0] = 0.0;
    /// }
    /// ```
    pub fn columns_mut(&mut self) -> S::Slices<'_> {
        let table = &mut *self.table;
        S::slices(table.rows.columns_mut(), table.acting)
    }

    /// Cuts [`columns_mut`](Self::columns_mut) into chunks, and shares them between as many of the
    /// [`Strategy`](super::Strategy)'s threads as the count of rows is worth.
    ///
    /// Mark `each` `#[inline(always)]`, and it is compiled for the widest vectors that the processor has.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use cachestorm::BulletCommands;
    ///
    /// fn black_hole(mut bullets: BulletCommands) {
    ///     bullets.par_chunks_mut(|rows| {
    ///         for row in 0..rows.x.len() {
    ///             let inwards = -Vec2::new(rows.x[row], rows.y[row]);
    ///             let pull = inwards * 40.0 / (inwards.length_squared() + 100.0);
    ///             rows.vx[row] += pull.x;
    ///             rows.vy[row] += pull.y;
    ///         }
    ///     });
    /// }
    /// # bevy::ecs::system::assert_is_system(black_hole);
    /// ```
    pub fn par_chunks_mut(&mut self, each: impl Fn(S::Slices<'_>) + Sync) {
        let (rows, strategy) = (self.table.acting, self.table.strategy);
        let (mut rest, chunk) = (self.columns_mut(), strategy.chunk_rows());
        let lens = (0..rows).step_by(chunk).map(|first| chunk.min(rows - first));
        let chunks = lens.map(|len| S::split_off(&mut rest, len));
        parallel::for_each(strategy.threads_for(rows), chunks, |chunk| {
            strategy.kernel.vectorize(
                #[inline(always)]
                || each(chunk),
            );
        });
    }
}
