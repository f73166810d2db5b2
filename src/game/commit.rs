//! Commit: all that is marked goes in one bulk removal, and pays.

use bevy::prelude::*;

use super::{
    Arena, Buffer, Hull, Ship, Stats, Stock, TickInput,
    body::Craters,
    cancel::despawn_marked,
    garbage::{Garbage, MarkedSpeck},
    scoring::ScoreEvent,
};
use crate::bullets::{TableCommands, Zone};

pub(crate) const COOLDOWN_TICKS: u32 = 90;
/// What a full buffer does to every enemy in view, in shots, and gives towards a Flush.
pub(super) const FULL_DAMAGE: u64 = 120;
pub(super) const FULL_ENERGY: u64 = 125;

/// Where the specks of the latest commit were.
#[derive(Resource, Default)]
pub(crate) struct Committed(pub Vec<Vec2>);

pub(super) fn commit(
    mut commands: Commands,
    (input, ship, arena): (Res<TickInput>, Res<Ship>, Res<Arena>),
    (mut buffer, mut stock, mut stats): (ResMut<Buffer>, ResMut<Stock>, ResMut<Stats>),
    (mut marked, mut committed): (TableCommands<MarkedSpeck>, ResMut<Committed>),
    (mut hulls, mut craters, mut garbage): (Query<&mut Hull>, ResMut<Craters>, ResMut<Garbage>),
    mut scored: EventWriter<ScoreEvent>,
) {
    if !(input.has(TickInput::COMMIT)
        && ship.is_flying()
        && buffer.size > 0
        && buffer.cooldown == 0)
    {
        return;
    }
    let (fill, size) = (buffer.fill(), std::mem::take(&mut buffer.size).min(Buffer::CAPACITY));
    committed.0.clear();
    committed.0.extend(marked.table().iter().map(|speck| speck.position()));
    marked.despawn_in(Zone::Box(arena.view.inflate(1e4)));
    commands.queue(despawn_marked);

    buffer.cooldown = COOLDOWN_TICKS;
    buffer.energy += Buffer::payout(size, FULL_ENERGY) as u32;
    if buffer.energy >= Buffer::ENERGY_PER_FLUSH {
        buffer.energy -= Buffer::ENERGY_PER_FLUSH;
        stock.bombs = (stock.bombs + 1).min(Stock::MAX_HELD);
    }
    let damage = Buffer::payout(size, FULL_DAMAGE) as u32;
    for mut hull in hulls.iter_mut().filter(|hull| damage > 0 && arena.view.contains(hull.position))
    {
        hull.wound(damage);
    }
    if damage > 0 {
        let (from, to) = (ship.position, ship.position.with_y(arena.view.max.y));
        craters.0.push(Zone::Capsule { from, to, radius: 14.0 * fill * fill });
    }
    garbage.blast(ship.position, 80.0 + 200.0 * fill, 1.0 + 5.0 * fill);
    stats.total.commits += 1;
    stats.largest_commit = stats.largest_commit.max(size);
    scored.write(ScoreEvent::Committed { at: ship.position, size });
}
