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
    /// A bullet that stops, and touches several in one tick, hits the one of lowest order, and of
    /// those the nearest. It starts at 0.
    pub order: u32,
    /// Its move in the last tick that looked at it.
    seen: Option<Move>,
    given_start: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    tick: u32,
    /// `None` if it was not there in the tick before.
    from: Option<Vec2>,
    to: Vec2,
}

impl Target {
    /// One that is on each layer whose bit is set in `layers`.
    pub const fn new(radius: f32, layers: u32) -> Self {
        Self { radius, layers, order: 0, seen: None, given_start: None }
    }

    /// Says where its next move starts. After a teleport, pass the new position.
    pub fn move_from(&mut self, start: Vec2) {
        self.given_start = Some(start);
    }

    /// Its hitbox in tick `now`, and whether it has only just appeared. Every table that is swept
    /// in one tick sees the same move.
    pub(super) fn look(&mut self, now: u32, to: Vec2) -> (Hitbox, bool) {
        let from = self.given_start.take().or(match self.seen {
            Some(seen) if seen.tick == now => seen.from,
            Some(seen) if seen.tick.wrapping_add(1) == now => Some(seen.to),
            _ => None,
        });
        let from = from.filter(|from| from.is_finite());
        self.seen = Some(Move { tick: now, from, to });
        (Hitbox { from: from.unwrap_or(to), to, radius: self.radius }, from.is_none())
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
