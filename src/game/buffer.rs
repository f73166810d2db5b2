//! The player's buffer, and marking, which fills it.

use bevy::prelude::*;

use super::{
    GameEvent, Phase, Run, Ship, ShipState,
    garbage::{Debris, MarkedSpeck, Speck},
};
use crate::bullets::{Projectile, TableCommands, Tint, Zone};

/// What a marked bullet adds. A speck adds 1.
pub(super) const BULLET_WEIGHT: u32 = 100;

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Buffer {
    /// The weight of all that has been marked since the last commit.
    pub size: u32,
    /// Ticks until it can be committed again.
    pub cooldown: u32,
    /// Towards the next Flush, up to `ENERGY_PER_FLUSH`.
    pub energy: u32,
    /// Where the ship marks in this tick.
    pub(super) zones: Vec<Zone>,
}

impl Buffer {
    /// Nothing more is marked from here on.
    pub const CAPACITY: u32 = 60_000;
    pub const ENERGY_PER_FLUSH: u32 = 1_000;

    /// From 0 to 1.
    pub fn fill(&self) -> f32 {
        Self::fill_of(self.size)
    }

    pub fn fill_of(size: u32) -> f32 {
        size.min(Self::CAPACITY) as f32 / Self::CAPACITY as f32
    }

    /// How great a commit looks and sounds, from 0 to 3.
    pub fn tier_of(size: u32) -> u8 {
        (3 * size.min(Self::CAPACITY) / Self::CAPACITY) as u8
    }

    /// The share of `full` that committing `size` pays. It is a square, so one batch beats two halves.
    pub(super) fn payout(size: u32, full: u64) -> u64 {
        full * u64::from(size).pow(2) / u64::from(Self::CAPACITY).pow(2)
    }
}

/// Whether the buffer has room is decided here, once for the tick, so row order cannot matter.
pub(super) fn place_zones(mut buffer: ResMut<Buffer>, ship: Res<Ship>, run: Res<Run>) {
    buffer.cooldown = buffer.cooldown.saturating_sub(1);
    let is_marking = run.has_garbage() && run.phase == Phase::Playing && ship.is_flying();
    if is_marking && buffer.size < Buffer::CAPACITY {
        buffer.zones.extend(ship.kind.marking_zones(ship.position, run.ticks));
    }
}

/// A marked bullet stays where it is, and still kills.
pub(super) fn mark_hostiles<S: Projectile>(
    mut hostiles: TableCommands<S>,
    mut buffer: ResMut<Buffer>,
) {
    let Buffer { size, zones, .. } = &mut *buffer;
    for &zone in &*zones {
        hostiles.visit_in(zone, |mut row| {
            let style = row.get().as_bullet().style;
            if !style.is_highlighted() {
                row.set(row.get().with_style(style.with_highlight(true)));
                *size += BULLET_WEIGHT;
            }
        });
    }
}

pub(super) fn mark_specks(
    (mut specks, mut marked): (TableCommands<Speck>, TableCommands<MarkedSpeck>),
    mut buffer: ResMut<Buffer>,
    mut events: EventWriter<GameEvent>,
) {
    let (now, before) = (specks.now(), marked.population());
    for &zone in &buffer.zones {
        specks.visit_in(zone, |row| {
            marked.spawn(row.get().marked(now));
            row.despawn();
        });
    }
    let count = (marked.population() - before) as u32;
    buffer.size += count;
    events.write_batch((count > 0).then_some(GameEvent::Marked));
    let is_filled = !buffer.zones.is_empty() && buffer.size >= Buffer::CAPACITY;
    events.write_batch(is_filled.then_some(GameEvent::BufferFull));
    // A tick in which the run is not live places none.
    buffer.zones.clear();
}

fn is_lost(ship: &Ship, run: &Run) -> bool {
    matches!(ship.state, ShipState::Destroyed { .. }) || !run.has_garbage()
}

pub(super) fn unmark_hostiles<S: Projectile>(
    mut hostiles: TableCommands<S>,
    (buffer, ship, run): (Res<Buffer>, Res<Ship>, Res<Run>),
) {
    if buffer.size > 0 && is_lost(&ship, &run) {
        hostiles.visit(|mut row| {
            row.set(row.get().with_style(row.get().as_bullet().style.with_highlight(false)));
        });
    }
}

/// Dying loses the buffer. Its specks are garbage again.
pub(super) fn lose(
    (mut marked, mut debris): (TableCommands<MarkedSpeck>, Debris),
    (mut buffer, ship, run): (ResMut<Buffer>, Res<Ship>, Res<Run>),
) {
    if buffer.size > 0 && is_lost(&ship, &run) {
        buffer.size = 0;
        debris.garbage.blast(ship.position, 260.0, 9.0);
        marked.visit(|row| {
            let speck = row.get();
            debris.add(speck.key, speck.position(), speck.velocity(), Tint::Grey);
            row.despawn();
        });
    }
}
