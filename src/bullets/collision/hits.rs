//! `Hit` events, which reach readers that run once a tick and readers that run once a frame.
//!
//! One queue cannot serve both, because a frame may hold several ticks or none. So there are two,
//! and the `Events` resource is whichever suits the schedule that is running.

use std::collections::VecDeque;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::bullets::{Bullet, Id, Key, Schema, TICKS_PER_SECOND};

/// A restore that goes back further than this is a rewind, whose hits are all to be heard again.
const LONGEST_ROLLBACK: u32 = TICKS_PER_SECOND;

/// A bullet has hit a target.
///
/// The hits of one tick are the same in every mode, and so is the order of one bullet's hits.
/// Between bullets, the order follows the rows.
///
/// A reader gets every hit, in any schedule and at any frame rate. If a [`Snapshot`](crate::Snapshot)
/// takes the game back by up to a second, and the same hit then happens again, readers in
/// [`Tick`](crate::Tick) get it again and others do not. So with rollback, deal damage in `Tick`
/// after the sweep, and play sounds in `Update`.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit<S: Schema = Bullet> {
    /// The entity with the [`Target`](crate::Target).
    pub target: Entity,
    /// The bullet's id. It is already stale, unless the bullet pierces.
    pub id: Id<S>,
    /// The bullet's whole row, as it is after this tick's move.
    pub bullet: S,
}

/// A hit's tick, its target, and its row's key.
type Identity = (u32, Entity, Key);

#[derive(Resource)]
pub(crate) struct HitQueues<S: Schema> {
    /// The queue that is not in the world: during a tick the frames', and otherwise the ticks'.
    other: Events<Hit<S>>,
    /// What the frames' queue has lately been given, oldest first.
    delivered: VecDeque<Identity>,
    /// Those of them that a restore has undone, and how many of each.
    undone: HashMap<Identity, u32>,
}

impl<S: Schema> Default for HitQueues<S> {
    fn default() -> Self {
        Self { other: default(), delivered: default(), undone: default() }
    }
}

impl<S: Schema> HitQueues<S> {
    /// Call it during tick `now`, for each hit that has been written to the ticks' queue.
    pub(super) fn tell_frames(&mut self, now: u32, hit: Hit<S>) {
        let identity = (now, hit.target, hit.bullet.common_fields().key);
        if let Some(count) = self.undone.get_mut(&identity).filter(|count| **count > 0) {
            *count -= 1;
        } else {
            self.delivered.push_back(identity);
            self.other.send(hit);
        }
    }

    /// Drops old hits. Call it before each tick.
    pub fn begin_tick(world: &mut World, now: u32) {
        // In an app that has frames, Bevy does this to the frames' queue.
        if !world.contains_resource::<Time<Virtual>>() {
            world.resource_mut::<Events<Hit<S>>>().update();
        }
        let queues = &mut *world.resource_mut::<Self>();
        queues.other.update();
        while queues.delivered.front().is_some_and(|it| it.0.abs_diff(now) > LONGEST_ROLLBACK) {
            queues.delivered.pop_front();
        }
        queues.undone.retain(|it, _| it.0 >= now);
    }

    /// Call it on entering a tick's schedule, and again on leaving it.
    pub fn swap(world: &mut World) {
        let held = std::mem::take(&mut *world.resource_mut::<Events<Hit<S>>>());
        let other = std::mem::replace(&mut world.resource_mut::<Self>().other, held);
        *world.resource_mut() = other;
    }

    /// Call it when the table has been taken back from tick `from` to tick `to`.
    pub fn roll_back(world: &mut World, from: u32, to: u32) {
        let queues = &mut *world.resource_mut::<Self>();
        if from == to {
            return;
        }
        queues.other.clear();
        queues.undone.clear();
        if from.checked_sub(to).is_none_or(|ticks| ticks > LONGEST_ROLLBACK) {
            queues.delivered.clear();
        }
        for &identity in queues.delivered.iter().filter(|it| it.0 > to) {
            *queues.undone.entry(identity).or_default() += 1;
        }
    }
}
