//! Marking: the specks and bullets that the ship passes join its gauge, until a commit or a death.

use bevy::prelude::*;

use super::specks::{Debris, MarkedSpeck, Speck};
use crate::{
    bullets::{Projectile, TableCommands, Tint},
    game::{GameEvent, Gauge, Run, Ship, ShipState},
};

/// What a marked bullet adds to the gauge. A speck adds 1.
pub(crate) const BULLET_WEIGHT: u32 = 100;

/// A marked bullet stays where it is, and still kills.
pub(crate) fn mark_hostiles<S: Projectile>(
    mut hostiles: TableCommands<S>,
    mut gauge: ResMut<Gauge>,
) {
    let Gauge { size, zones, .. } = &mut *gauge;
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
    mut specks: TableCommands<Speck>,
    mut marked: TableCommands<MarkedSpeck>,
    mut gauge: ResMut<Gauge>,
    mut events: EventWriter<GameEvent>,
) {
    let (now, before) = (specks.now(), marked.population());
    for &zone in &gauge.zones {
        specks.visit_in(zone, |row| {
            marked.spawn(row.get().marked(now));
            row.despawn();
        });
    }
    let count = (marked.population() - before) as u32;
    gauge.size += count;
    events.write_batch((count > 0).then_some(GameEvent::Marked));
    let is_filled = !gauge.zones.is_empty() && gauge.size >= Gauge::CAPACITY;
    events.write_batch(is_filled.then_some(GameEvent::GaugeFull));
    // Cleared here, because `place_zones` does not run in a tick in which the run is not live.
    gauge.zones.clear();
}

fn is_lost(ship: &Ship, run: &Run) -> bool {
    matches!(ship.state, ShipState::Destroyed { .. }) || !run.has_commit_rules()
}

pub(crate) fn unmark_hostiles<S: Projectile>(
    mut hostiles: TableCommands<S>,
    gauge: Res<Gauge>,
    ship: Res<Ship>,
    run: Res<Run>,
) {
    if gauge.size > 0 && is_lost(&ship, &run) {
        hostiles.visit(|mut row| {
            row.set(row.get().with_style(row.get().as_bullet().style.with_highlight(false)));
        });
    }
}

/// Dying empties the gauge, and turns the marked specks back into garbage.
pub(super) fn lose_marks(
    mut marked: TableCommands<MarkedSpeck>,
    mut debris: Debris,
    mut gauge: ResMut<Gauge>,
    ship: Res<Ship>,
    run: Res<Run>,
) {
    if gauge.size > 0 && is_lost(&ship, &run) {
        gauge.size = 0;
        debris.garbage.blast(ship.position, 260.0, 9.0);
        marked.visit(|row| {
            let speck = row.get();
            debris.add(speck.key, speck.position(), speck.velocity(), Tint::Grey);
            row.despawn();
        });
    }
}
