//! Steering by id. These touch four columns, where `get` and `set` touch them all.

use bevy::math::Vec2;

use super::{Id, Projectile, TableCommands, prefetch};

impl<S: Projectile> TableCommands<'_, '_, S> {
    /// Starts fetching the map entry that `prefetch_motion` will need.
    #[inline]
    pub(crate) fn prefetch_id(&self, id: Id<S>) {
        self.table.ids.prefetch(id);
    }

    /// Starts fetching the velocity of a row that is about to be steered, and maybe its position.
    #[inline]
    pub(crate) fn prefetch_motion(&self, id: Id<S>, with_position: bool) {
        if let Some(row) = self.table.ids.row(id).filter(|&row| row < self.table.len()) {
            let all = S::common(self.table.columns());
            for column in &[all.vx, all.vy, all.x, all.y][..if with_position { 4 } else { 2 }] {
                prefetch(column, row);
            }
        }
    }

    /// Where the row that `id` names is. It reads two columns, where [`get`](Self::get) reads all.
    #[inline]
    pub fn position(&self, id: Id<S>) -> Option<Vec2> {
        let (columns, row) = self.find(id)?;
        let all = S::common(columns);
        Some(Vec2::new(all.x[row], all.y[row]))
    }

    /// Steers the row that `id` names, unless it has been despawned.
    #[inline]
    pub fn set_velocity(&mut self, id: Id<S>, velocity: Vec2) {
        if let Some((columns, row)) = self.find_mut(id) {
            S::set_velocity(columns, row, velocity);
        }
    }
}
