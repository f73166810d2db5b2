//! What every layout offers the lab, and what the rivals have in common.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    bullets::{Bullet, CommonColumns, Key, Style, Totals},
    lab::storm::Hot,
};

/// What the lab does to a layout between ticks. The tick itself is each layout's own system.
pub(crate) trait Store {
    /// Creates the layout's empty storage, with room for `room` bullets.
    fn create(&self, world: &mut World, room: usize);
    fn append(&self, world: &mut World, bullets: &[Bullet]);
    fn destroy(&self, world: &mut World);
    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet));
    /// Calls `each` for every bullet, in a tick's order, with the memory that the tick touches.
    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access]));
    /// The bytes that its containers hold, spare capacity included, allocator headers not.
    fn allocated_bytes(&self, world: &mut World) -> usize;

    /// The rows despawned by a tick whose cleanup has not run yet, if this layout lists them.
    fn despawned(&self, _: &World) -> Option<Vec<u32>> {
        None
    }
}

/// The fields that a tick does not need.
#[derive(Component, Clone, Copy, Debug)]
pub(super) struct Cold {
    pub born: u32,
    pub key: Key,
    pub style: Style,
}

impl Cold {
    #[inline]
    pub fn of(bullet: &Bullet) -> Self {
        Self { born: bullet.born, key: bullet.key, style: bullet.style }
    }

    #[inline]
    pub fn join(self, Hot { position, velocity, expires }: Hot) -> Bullet {
        let Self { born, key, style } = self;
        Bullet {
            x: position.x,
            y: position.y,
            vx: velocity.x,
            vy: velocity.y,
            expires,
            born,
            key,
            style,
        }
    }
}

/// One run of bytes that a tick reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Access {
    pub address: usize,
    pub bytes: usize,
}

impl Access {
    pub fn of<T>(value: &T) -> Self {
        Self { address: std::ptr::from_ref(value).addr(), bytes: size_of::<T>() }
    }
}

/// `Store::trace` for any columns.
pub(crate) fn trace_columns(rows: CommonColumns, each: &mut dyn FnMut(&[Access])) {
    for row in 0..rows.x.len() {
        let [x, y, vx, vy] = [rows.x, rows.y, rows.vx, rows.vy].map(|it| Access::of(&it[row]));
        each(&[x, y, vx, vy, Access::of(&rows.expires[row])]);
    }
}

/// The counts that a table keeps for itself, kept here for whichever rival is running.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct RivalTotals {
    pub alive: usize,
    pub totals: Totals,
    /// For the entity layouts: the time that the last tick spent moving them.
    pub moving: Duration,
}

impl RivalTotals {
    pub(super) fn record(&mut self, before: usize, died: usize, born: usize) {
        self.alive = before - died + born;
        self.totals.despawned += died as u64;
        self.totals.spawned += born as u64;
    }
}
