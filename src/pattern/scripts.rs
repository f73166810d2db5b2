//! The running scripts, kept beside the table of bullets. A bullet with no action has no entry.

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    Fault, Pattern,
    error::Place,
    limits::MAX_BULLETS,
    run::{Body, Script},
};
use crate::bullets::{Id, Key};

/// Names an emitter. No number is used twice, so a stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EmitterId(u64);

/// A script, with what it needs to run.
#[derive(Clone)]
pub(super) struct Running {
    pub script: Script,
    pub body: Body,
    pub pattern: Arc<Pattern>,
    pub rank: f64,
    /// `$rand` and the keys of its shots are this key's children, taken in turn.
    pub key: Key,
    pub keys_taken: u32,
    /// The script's shots inherit `axes` and `aim`.
    pub axes: Axes,
    /// The entity that `aim` points at. With none, it points at `Scripts::target`.
    pub aim: Option<Entity>,
}

/// One line of a trace, in BulletML's coordinates.
#[derive(Clone)]
pub(super) struct Traced {
    pub position: [f32; 2],
    pub direction: f64,
    pub speed: f64,
}

/// Present while tracing.
#[derive(Clone)]
pub(super) struct Probe {
    /// The value of every `$rand`.
    pub rand: f64,
    pub shots: Vec<Traced>,
}

/// All running BulletML: a script for each [`Emitter`](super::Emitter) that is firing, and one for
/// each bullet that has an action of its own.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Emitter, Scripts};
///
/// fn leave_when_done(
///     mut commands: Commands,
///     turrets: Query<Entity, With<Emitter>>,
///     scripts: Res<Scripts>,
/// ) {
///     for turret in turrets.iter().filter(|&turret| scripts.has_finished(turret)) {
///         commands.entity(turret).despawn();
///     }
/// }
/// # bevy::ecs::system::assert_is_system(leave_when_done);
/// ```
// Entries are in the order in which they were fired, never in that of the rows. So the limits on
// work and on scripts cut off the same ones in every mode.
#[derive(Resource, Clone, Default)]
pub struct Scripts {
    /// The script that each `Emitter` was last given, and its pattern.
    pub(super) of_entities: EntityHashMap<(EmitterId, Arc<Pattern>)>,
    /// Sorted by id.
    pub(super) emitters: Vec<(EmitterId, Running)>,
    pub(super) bullets: Vec<(Id, Running)>,
    /// Fired in this tick. They join `bullets` once it is over.
    pub(super) newborn: Vec<(Id, Running)>,
    pub(super) target: Option<Vec2>,
    /// Where each entity is that a script may aim at.
    pub(super) targets: EntityHashMap<Vec2>,
    /// The earliest fault since this was last taken or cleared.
    pub(super) fault: Option<Fault>,
    pub(super) probe: Option<Probe>,
    /// How many rows the table may hold besides the patterns' bullets. `None` means no limit.
    pub(crate) other_bullets: Option<usize>,
    /// The file and the place of the latest laser, which is blamed if beams pass the limit.
    pub(super) last_laser: Option<(Arc<str>, Place)>,
    /// The bullets that there were in this tick before lasers laid their pieces.
    pub(super) population: usize,
    started: u64,
}

impl Scripts {
    /// Whether the entity's emitter has started its pattern, and has not reached the end.
    pub fn is_firing(&self, entity: Entity) -> bool {
        self.of_entities.get(&entity).is_some_and(|&(id, _)| self.is_running(id))
    }

    /// Whether the entity's emitter has started its pattern, and that has ended or been cleared.
    pub fn has_finished(&self, entity: Entity) -> bool {
        self.of_entities.contains_key(&entity) && !self.is_firing(entity)
    }

    /// The number of scripts, of emitters and of bullets together.
    pub fn count(&self) -> usize {
        self.emitters.len() + self.bullets.len()
    }

    /// Sets the point that emitters aim at if they have no target of their own.
    pub fn set_target(&mut self, target: Vec2) {
        self.target = Some(target);
    }

    /// Ends every script, and frees their memory. Their bullets fly straight on. An emitter that
    /// repeats starts again in the next tick.
    pub fn clear(&mut self) {
        let Self { target, started, other_bullets, .. } = *self;
        let of_entities = std::mem::take(&mut self.of_entities);
        *self = Self { target, started, other_bullets, of_entities, ..default() };
    }

    /// The first limit that a script passed in this tick, as `file:line:column: cause`.
    pub fn fault(&self) -> Option<String> {
        self.fault.as_ref().map(Fault::to_string)
    }

    /// Makes it a [`fault`](Self::fault) for patterns to have more than [`Self::MAX_BULLETS`] in
    /// flight. `others` is how many rows of the table your own systems may take besides.
    pub fn limit_bullets(&mut self, others: usize) {
        self.other_bullets = Some(others);
    }

    /// The most bullets that patterns may have in flight after [`limit_bullets`](Self::limit_bullets).
    pub const MAX_BULLETS: usize = MAX_BULLETS;

    /// Has `to` carry on the script of `from`. Use it when a rollback respawns an emitter as a new
    /// entity, after inserting the new one's [`Emitter`](super::Emitter).
    pub fn hand_over(&mut self, from: Entity, to: Entity) {
        if let Some(script) = self.of_entities.remove(&from) {
            self.stop_entity(to);
            self.of_entities.insert(to, script);
        }
    }

    pub(super) fn stop_entity(&mut self, entity: Entity) {
        if let Some((id, _)) = self.of_entities.remove(&entity) {
            self.stop(id);
        }
    }
}

/// Emitters by id, which need no entity: the pattern viewer's has none. Positions have y up.
impl Scripts {
    /// Starts a pattern's top actions on a new emitter, which faces down and stands still.
    pub(crate) fn start(
        &mut self,
        pattern: Arc<Pattern>,
        position: Vec2,
        rank: f64,
        key: Key,
    ) -> EmitterId {
        self.started += 1;
        let id = EmitterId(self.started);
        let (script, axes) = (Script::emitter(&pattern), Axes::PLAIN);
        let body = Body::new(axes.to_field(position), 180.0, 0.0);
        let aim = None;
        self.emitters
            .push((id, Running { script, body, pattern, rank, key, keys_taken: 0, axes, aim }));
        id
    }

    /// Swaps left and right for all that an emitter fires from now on. It stays where it is.
    pub(crate) fn mirror(&mut self, id: EmitterId) {
        if let Some(index) = self.find(id) {
            let Running { body, axes, .. } = &mut self.emitters[index].1;
            (body.position[0], axes.right) = (-body.position[0], -axes.right);
        }
    }

    pub(crate) fn move_emitter(&mut self, id: EmitterId, position: Vec2) {
        if let Some(index) = self.find(id) {
            let Running { body, axes, .. } = &mut self.emitters[index].1;
            body.position = axes.to_field(position);
        }
    }

    /// Sets the aim and the rank of an emitter, and of all that it fires from now on.
    pub(super) fn direct(&mut self, id: EmitterId, aim: Option<Entity>, rank: f64) {
        if let Some(index) = self.find(id) {
            let running = &mut self.emitters[index].1;
            (running.aim, running.rank) = (aim, rank);
            if let Some(entity) = aim {
                self.targets.insert(entity, Vec2::ZERO);
            }
        }
    }

    /// Updates the targets' positions, and forgets any that has none. Call it before each step.
    pub(super) fn locate_targets(&mut self, position: impl Fn(Entity) -> Option<Vec2>) {
        self.targets.retain(|&entity, at| position(entity).map(|now| *at = now).is_some());
    }

    /// `None` once the emitter has finished, vanished or been stopped.
    pub(crate) fn emitter_position(&self, id: EmitterId) -> Option<Vec2> {
        let Running { body, axes, .. } = &self.emitters[self.find(id)?].1;
        Some(axes.to_world(body.position))
    }

    /// Stops an emitter. The bullets that it has fired carry on with their own scripts.
    pub(crate) fn stop(&mut self, id: EmitterId) {
        if let Some(index) = self.find(id) {
            self.emitters.remove(index);
        }
    }

    pub(crate) fn is_running(&self, id: EmitterId) -> bool {
        self.find(id).is_some()
    }

    /// The first limit that a script has hit since the last call.
    pub(crate) fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    pub(super) fn most_bullets(&self) -> usize {
        self.other_bullets.map_or(usize::MAX, |others| others + MAX_BULLETS)
    }

    fn find(&self, id: EmitterId) -> Option<usize> {
        self.emitters.binary_search_by_key(&id, |&(id, _)| id).ok()
    }
}

/// Converts between the world and BulletML's coordinates, where y points down.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    /// 1, or -1 in a mirror.
    right: f32,
}

impl Axes {
    pub const PLAIN: Self = Self { right: 1.0 };

    /// From the world to BulletML's coordinates. A position that is not finite becomes the origin.
    #[inline]
    pub fn to_field(self, world: Vec2) -> [f32; 2] {
        if world.is_finite() { [world.x * self.right, -world.y] } else { [0.0; 2] }
    }

    #[inline]
    pub fn to_world(self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x * self.right, -y)
    }
}
