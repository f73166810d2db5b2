//! The sweep of hostile bullets, and what touches the ship.

use bevy::prelude::*;

use super::{
    Arena, GameEvent, Hull, Phase, Run, Ship, ShipState,
    arena::MARGIN,
    hazards::{Contact, Hazards, was_grazed},
    ship::DEATHBOMB_TICKS,
};

pub(super) fn sweep_hazards(
    mut hazards: Hazards,
    mut ship: ResMut<Ship>,
    mut run: ResMut<Run>,
    arena: Res<Arena>,
    hulls: Query<&Hull>,
    mut events: EventWriter<GameEvent>,
) {
    let exposed = run.phase == Phase::Playing && ship.is_flying() && ship.shield_ticks == 0;
    let (core, halo) = (ship.circle(ship.hit_radius), ship.circle(Ship::GRAZE_RADIUS));
    let watch = if exposed { halo.reach() } else { Rect::EMPTY };
    let (mut hit, mut grazes) = (false, 0);
    // Each bullet is judged against the ship as it was before any of them, so order cannot matter.
    hazards.sweep(arena.bounds.inflate(MARGIN), watch, |bullet| {
        if bullet.touches(&core) {
            hit = true;
            Contact::Hit
        } else if bullet.touches(&halo) && !was_grazed(bullet.style) {
            grazes += 1;
            events.write(GameEvent::Graze { at: bullet.position() });
            Contact::Graze
        } else {
            Contact::None
        }
    });
    run.add_graze(grazes);

    if hit || exposed && hulls.iter().any(|hull| hull.rams(&core)) {
        ship.state = ShipState::Dying { ticks_left: DEATHBOMB_TICKS };
        run.flawless = false;
        events.write(GameEvent::Hit { at: ship.position });
    }
}
