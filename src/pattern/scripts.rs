//! The cold side table of running scripts. A bullet with no action has no entry, and pays nothing.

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
    /// Its shots inherit these.
    pub axes: Axes,
    pub aim: Aim,
}

/// What a script's `aim` points at.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// The one target of `set_target`.
    Shared,
    At(Entity),
    Down,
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

/// Every running script. Positions given and returned are the world's, with y up.
///
/// Entries are ordered by the history of firing alone, never by row. So the work allowance and the
/// cap cut off the same scripts in every mode.
#[derive(Resource, Clone, Default)]
pub(crate) struct Scripts {
    /// Sorted by id.
    pub(super) emitters: Vec<(EmitterId, Running)>,
    pub(super) bullets: Vec<(Id, Running)>,
    /// Fired in this tick. They join `bullets` once it is over.
    pub(super) newborn: Vec<(Id, Running)>,
    pub(super) target: Vec2,
    /// Where each entity is that a script may aim at.
    pub(super) targets: EntityHashMap<Vec2>,
    /// The earliest that nobody has taken yet.
    pub(super) fault: Option<Fault>,
    pub(super) probe: Option<Probe>,
    /// The bullets in the table that no pattern fired. `None` if the rest may be any number.
    pub other_bullets: Option<usize>,
    /// The file and the place of the latest laser, which is blamed if beams pass the limit.
    pub(super) last_laser: Option<(Arc<str>, Place)>,
    /// The bullets that there were in this tick before lasers laid their pieces.
    pub(super) population: usize,
    started: u64,
}

impl Scripts {
    /// Starts a pattern's top actions on a new emitter, which faces down and stands still.
    pub fn start(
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
        let aim = Aim::Shared;
        self.emitters
            .push((id, Running { script, body, pattern, rank, key, keys_taken: 0, axes, aim }));
        id
    }

    /// Swaps left and right for all that an emitter fires from now on. It stays where it is.
    pub fn mirror(&mut self, id: EmitterId) {
        if let Some(index) = self.find(id) {
            let Running { body, axes, .. } = &mut self.emitters[index].1;
            (body.position[0], axes.right) = (-body.position[0], -axes.right);
        }
    }

    pub fn move_emitter(&mut self, id: EmitterId, position: Vec2) {
        if let Some(index) = self.find(id) {
            let Running { body, axes, .. } = &mut self.emitters[index].1;
            body.position = axes.to_field(position);
        }
    }

    /// Sets these for an emitter, and for all that it fires from now on.
    pub(super) fn direct(&mut self, id: EmitterId, aim: Aim, rank: f64) {
        if let Some(index) = self.find(id) {
            let running = &mut self.emitters[index].1;
            (running.aim, running.rank) = (aim, rank);
            if let Aim::At(entity) = aim {
                self.targets.insert(entity, Vec2::ZERO);
            }
        }
    }

    /// Call it before each step. A target that is nowhere is forgotten.
    pub(super) fn locate_targets(&mut self, position: impl Fn(Entity) -> Option<Vec2>) {
        self.targets.retain(|&entity, at| position(entity).map(|now| *at = now).is_some());
    }

    /// `None` once the emitter has finished, vanished or been stopped.
    pub fn emitter_position(&self, id: EmitterId) -> Option<Vec2> {
        let Running { body, axes, .. } = &self.emitters[self.find(id)?].1;
        Some(axes.to_world(body.position))
    }

    /// Stops an emitter. The bullets that it has fired carry on with their own scripts.
    pub fn stop(&mut self, id: EmitterId) {
        if let Some(index) = self.find(id) {
            self.emitters.remove(index);
        }
    }

    pub fn is_running(&self, id: EmitterId) -> bool {
        self.find(id).is_some()
    }

    /// Sets what `aim` points at.
    pub fn set_target(&mut self, target: Vec2) {
        self.target = target;
    }

    /// Drops every script and any fault, and frees their memory. The bullets fly straight on.
    pub fn clear(&mut self) {
        let Self { target, started, other_bullets, .. } = *self;
        *self = Self { target, started, other_bullets, ..default() };
    }

    /// Emitters and scripted bullets together.
    pub fn len(&self) -> usize {
        self.emitters.len() + self.bullets.len()
    }

    /// The first limit that a script has hit since the last call.
    pub fn take_fault(&mut self) -> Option<Fault> {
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

    /// A NaN gets no further than this.
    #[inline]
    pub fn to_field(self, world: Vec2) -> [f32; 2] {
        if world.is_finite() { [world.x * self.right, -world.y] } else { [0.0; 2] }
    }

    #[inline]
    pub fn to_world(self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x * self.right, -y)
    }
}
