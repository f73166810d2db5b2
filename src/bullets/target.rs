//! The entities that bullets can hit.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Hitbox;

/// Lets bullets hit an entity: a circle around its `Transform`, in world units whatever its scale.
///
/// Its move since the last tick is swept, so that nothing passes through it. One whose position or
/// radius is not finite cannot be hit. See [`sweep_targets`](super::TableCommands::sweep_targets).
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct Target {
    /// In world units.
    pub radius: f32,
    /// A bit for each layer that it is on. A bullet hits it if its mask has any of them.
    pub layers: u32,
    /// A bullet that touches several targets in one tick hits them from the lowest order up, and
    /// within an order from the nearest. The default is 0. Give each target its own where machines
    /// must agree even on an exact tie.
    pub order: u32,
    /// The target's move in the last tick in which a table was swept against it.
    seen: Option<Move>,
    given_start: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    tick: u32,
    pub hitbox: Hitbox,
    /// Its radius before the move. `None` if it has only just appeared.
    pub old_radius: Option<f32>,
}

impl Target {
    /// A target that is on each layer whose bit is set in `layers`.
    pub const fn new(radius: f32, layers: u32) -> Self {
        Self { radius, layers, order: 0, seen: None, given_start: None }
    }

    /// Says where its next move starts. After a teleport, pass the new position.
    pub fn move_from(&mut self, start: Vec2) {
        self.given_start = Some(start);
    }

    /// The target's move in tick `now`. Every table that is swept in one tick sees the same move.
    pub(super) fn look(&mut self, now: u32, to: Vec2) -> Move {
        let (earlier, given) = (self.seen.filter(|it| it.tick == now), self.given_start.take());
        if let (Some(earlier), None) = (earlier, given) {
            return earlier;
        }
        let last = self.seen.filter(|it| it.tick.wrapping_add(1) == now).map(|it| it.hitbox.to);
        let from = given.or(last).filter(|from| from.is_finite()).unwrap_or(to);
        let old_radius = earlier.map_or(self.seen.map(|it| it.hitbox.radius), |it| it.old_radius);
        *self.seen.insert(Move {
            tick: now,
            hitbox: Hitbox { from, to, radius: self.radius },
            old_radius,
        })
    }
}

/// Where entities are now. `GlobalTransform` would be a frame late, and a server has none.
#[derive(SystemParam)]
pub(crate) struct Positions<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Positions<'_, '_> {
    #[inline]
    pub fn of(&self, entity: Entity) -> Option<Vec2> {
        let (transform, mut parent) = self.transforms.get(entity).ok()?;
        let mut point = transform.translation;
        while let Some((above, next)) = parent.and_then(|it| self.transforms.get(it.parent()).ok())
        {
            (point, parent) = (above.transform_point(point), next);
        }
        Some(point.truncate())
    }
}
