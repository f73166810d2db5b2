//! The entities that bullets can hit.

use bevy::{
    ecs::{
        component::HookContext, entity::EntityHashMap, system::SystemParam, world::DeferredWorld,
    },
    prelude::*,
};

use crate::bullets::Hitbox;

/// Lets bullets hit an entity: a circle around its `Transform`, in world units whatever its scale.
///
/// Its move since the last tick is swept, so that nothing passes through it. One whose position or
/// radius is not finite cannot be hit. See [`sweep_targets`](crate::TableCommands::sweep_targets).
#[derive(Component, Clone, Copy, Debug)]
#[component(on_insert = remember_entity)]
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
    given_start: GivenStart,
    /// The entity that it is on, and if it is a copy from another, that one. A rollback that
    /// respawns a target then carries on the original's move.
    entity: Option<Entity>,
    copied_from: Option<Entity>,
}

/// The latest argument of `move_from`, and how many calls there have been.
type GivenStart = (Vec2, u32);

impl Target {
    /// A target that is on each layer whose bit is set in `layers`.
    pub const fn new(radius: f32, layers: u32) -> Self {
        Self {
            radius,
            layers,
            order: 0,
            given_start: (Vec2::ZERO, 0),
            entity: None,
            copied_from: None,
        }
    }

    /// Says where its next move starts. After a teleport, pass the new position.
    pub fn move_from(&mut self, start: Vec2) {
        self.given_start = (start, self.given_start.1.wrapping_add(1));
    }
}

fn remember_entity(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut target) = world.get_mut::<Target>(entity) else { return };
    match target.entity.replace(entity) {
        Some(earlier) if earlier != entity => target.copied_from = Some(earlier),
        Some(_) => {}
        // A new `Target` on an old entity starts afresh.
        None => _ = world.get_resource_mut::<LastMoves>().map(|mut moves| moves.0.remove(&entity)),
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    tick: u32,
    starts_given: u32,
    /// The first entity that had this target. It is the same for a copy that a rollback has made.
    pub identity: Entity,
    pub hitbox: Hitbox,
    /// Its radius before the move. `None` if it has only just appeared.
    pub old_radius: Option<f32>,
    /// Whether rows could hit it in this tick, and in the one before.
    pub is_hittable: bool,
    pub was_hittable: bool,
}

impl Move {
    /// Every table that is swept in one tick sees the same move.
    fn after(last: Option<Self>, entity: Entity, target: &Target, now: u32, to: Vec2) -> Self {
        let (start, starts_given) = target.given_start;
        let given = (starts_given != last.map_or(0, |it| it.starts_given)).then_some(start);
        let earlier = last.filter(|it| it.tick == now);
        if let (Some(earlier), None) = (earlier, given) {
            return earlier;
        }
        let previous = last.filter(|it| it.tick.wrapping_add(1) == now);
        let from = given.or(previous.map(|it| it.hitbox.to)).filter(|it| it.is_finite());
        Self {
            tick: now,
            starts_given,
            identity: last.map_or(entity, |it| it.identity),
            hitbox: Hitbox { from: from.unwrap_or(to), to, radius: target.radius },
            old_radius: earlier.map_or(last.map(|it| it.hitbox.radius), |it| it.old_radius),
            is_hittable: target.layers != 0,
            was_hittable: earlier
                .map_or(previous.is_some_and(|it| it.is_hittable), |it| it.was_hittable),
        }
    }
}

/// Each target's latest move. It is kept apart from `Target`, so that a sweep only reads those.
#[derive(Resource, Clone, Default)]
pub(crate) struct LastMoves(EntityHashMap<Move>);

#[derive(SystemParam)]
pub(crate) struct TargetMoves<'w, 's> {
    targets: Query<'w, 's, (Entity, &'static Target)>,
    positions: Positions<'w, 's>,
    last: ResMut<'w, LastMoves>,
}

impl TargetMoves<'_, '_> {
    /// Calls `each` with every target, and its move in tick `now`.
    pub(super) fn each(&mut self, now: u32, mut each: impl FnMut(Entity, &Target, Move)) {
        let (moves, mut count) = (&mut self.last.0, 0);
        for (entity, target) in &self.targets {
            let Some(position) = self.positions.of(entity) else { continue };
            let last = moves.get(&entity).or_else(|| moves.get(&target.copied_from?)).copied();
            let next = Move::after(last, entity, target, now, position);
            moves.insert(entity, next);
            each(entity, target, next);
            count += 1;
        }
        if moves.len() > count {
            moves.retain(|&entity, _| self.targets.contains(entity));
        }
    }
}

/// Copies what a sweep remembers of the targets. The returned function puts it back.
pub(crate) fn save_targets(world: &World) -> impl Fn(&mut World) + Send + Sync + use<> {
    let moves = world.resource::<LastMoves>().clone();
    let start = |(entity, target): (Entity, &Target)| (entity, target.given_start);
    let query = world.try_query::<(Entity, &Target)>();
    let starts: Vec<_> =
        query.map(|mut it| it.iter(world).map(start).collect()).unwrap_or_default();
    move |world| {
        world.insert_resource(moves.clone());
        for &(entity, start) in &starts {
            world.get_mut::<Target>(entity).into_iter().for_each(|mut it| it.given_start = start);
        }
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
