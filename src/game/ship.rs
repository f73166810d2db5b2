//! The player's ship: flying, dying and coming back.

use bevy::prelude::*;

use super::{
    Arena, GameEvent, Phase, Pickup, PickupKind, Run, TickInput, hazards::Hazards, pickup::scatter,
    run::START_BOMBS,
};
use crate::{
    bullets::{Hitbox, TableCommands},
    pattern::Scripts,
};

/// A bomb in any of this many ticks after a hit undoes it.
pub(super) const DEATHBOMB_TICKS: u32 = 12;
pub(super) const RESPAWN_TICKS: u32 = 40;
pub(super) const POWER_LOST_AT_DEATH: u32 = 50;
/// How close the ship's centre comes to an edge.
pub(super) const EDGE: f32 = 10.0;
/// Bullets this close to a returning ship are cancelled. It covers the whole field.
const RESPAWN_CLEARING: f32 = 640.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShipState {
    Flying,
    /// Hit, and held still while a bomb can yet save it.
    Dying {
        ticks_left: u32,
    },
    /// Not on the field.
    Destroyed {
        ticks_left: u32,
    },
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Ship {
    pub previous: Vec2,
    pub position: Vec2,
    /// Its velocity, averaged over about a fifth of a second.
    pub drift: Vec2,
    pub focused: bool,
    pub state: ShipState,
    /// It cannot be hit for this many more ticks.
    pub shield_ticks: u32,
    pub hit_radius: f32,
    /// Ticks until it can fire again.
    pub(super) reload: u32,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            previous: Self::START,
            position: Self::START,
            drift: Vec2::ZERO,
            focused: false,
            state: ShipState::Flying,
            shield_ticks: 0,
            hit_radius: 2.5,
            reload: 0,
        }
    }
}

impl Ship {
    pub const START: Vec2 = Vec2::new(0.0, -210.0);
    pub const GRAZE_RADIUS: f32 = 20.0;
    pub(super) const RESPAWN_SHIELD: u32 = 180;

    pub fn is_flying(&self) -> bool {
        self.state == ShipState::Flying
    }

    /// A circle around the ship, along this tick's move.
    pub(super) fn circle(&self, radius: f32) -> Hitbox {
        Hitbox { from: self.previous, to: self.position, radius }
    }
}

pub(super) fn move_ship(mut ship: ResMut<Ship>, mut arena: ResMut<Arena>, input: Res<TickInput>) {
    ship.focused = input.has(TickInput::FOCUS);
    if ship.is_flying() {
        let room = arena.bounds.inflate(-EDGE);
        ship.position = (ship.position + input.velocity()).clamp(room.min, room.max);
    }
    ship.drift = ship.drift.lerp(ship.position - ship.previous, 0.08);
    arena.follow(ship.position);
}

/// Runs out the shield, the deathbomb window and the wait for a new ship.
pub(super) fn count_down(
    mut ship: ResMut<Ship>,
    mut run: ResMut<Run>,
    arena: Res<Arena>,
    mut hazards: Hazards,
    mut pickups: TableCommands<Pickup>,
    mut scripts: ResMut<Scripts>,
    mut events: EventWriter<GameEvent>,
) {
    ship.shield_ticks = ship.shield_ticks.saturating_sub(1);
    match &mut ship.state {
        ShipState::Flying => {}
        ShipState::Dying { ticks_left: 1 } => {
            ship.state = ShipState::Destroyed { ticks_left: RESPAWN_TICKS };
            events.write(GameEvent::Death { at: ship.position });
            scatter(&mut pickups, PickupKind::Power, 5, ship.position + Vec2::Y * 90.0, run.key());
            lose_life(&mut run);
            if !run.is_live() {
                scripts.clear();
            }
        }
        ShipState::Destroyed { ticks_left: 1 } => {
            let position = if arena.scrolls() { ship.position } else { Ship::START };
            (ship.previous, ship.position) = (position, position);
            (ship.state, ship.shield_ticks) = (ShipState::Flying, Ship::RESPAWN_SHIELD);
            hazards.cancel(position, RESPAWN_CLEARING, &mut events);
        }
        ShipState::Dying { ticks_left } | ShipState::Destroyed { ticks_left } => *ticks_left -= 1,
    }
}

fn lose_life(run: &mut Run) {
    run.tally.deaths += 1;
    run.lives -= 1;
    run.power = run.power.saturating_sub(POWER_LOST_AT_DEATH);
    match (run.lives, run.continues_left) {
        (0, 0) => run.phase = Phase::GameOver,
        (0, _) => run.phase = Phase::OfferingContinue,
        _ => run.bombs = run.bombs.max(START_BOMBS),
    }
}
