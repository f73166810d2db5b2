//! Flush, the bomb: one bulk removal that turns bullets into score.

use bevy::prelude::*;

use super::{
    Arena, GameEvent, Hull, Phase, Run, Ship, ShipState, TickInput, hazards::Hazards,
    thrash::Thrash,
};

pub(super) const POINTS_PER_BULLET: u64 = 10;
pub(super) const FLUSH_SHIELD: u32 = 150;
/// From any corner of the field, this reaches past the opposite one.
pub(super) const FLUSH_RADIUS: f32 = 800.0;
const FLUSH_DAMAGE: u32 = 120;

#[expect(clippy::too_many_arguments, reason = "a bomb touches nearly everything")]
pub(super) fn bomb(
    input: Res<TickInput>,
    mut ship: ResMut<Ship>,
    mut run: ResMut<Run>,
    arena: Res<Arena>,
    storm: Option<Res<Thrash>>,
    mut hazards: Hazards,
    mut hulls: Query<&mut Hull>,
    mut events: EventWriter<GameEvent>,
) {
    let present = !matches!(ship.state, ShipState::Destroyed { .. });
    if !(input.has(TickInput::BOMB) && present && run.bombs > 0 && run.phase == Phase::Playing) {
        return;
    }
    run.bombs -= 1;
    run.tally.bombs_used += 1;
    run.flawless = false;
    ship.state = ShipState::Flying;
    ship.shield_ticks = ship.shield_ticks.max(FLUSH_SHIELD);
    events.write(GameEvent::Bomb { at: ship.position });

    // A shockwave takes a hundred times as many bullets, so each pays less.
    let (radius, points) =
        storm.map_or((FLUSH_RADIUS, POINTS_PER_BULLET), |storm| (storm.shockwave_radius(), 1));
    run.score += hazards.cancel(ship.position, radius, &mut events) as u64 * points;
    for mut hull in hulls.iter_mut().filter(|hull| arena.view.contains(hull.position)) {
        hull.wound(FLUSH_DAMAGE);
    }
}
