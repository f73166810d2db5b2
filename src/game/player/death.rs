//! From a hit to the next ship: the deathbomb window, lives and continues.

use bevy::prelude::*;

use super::{
    pickup::scatter,
    stock::{CONTINUES, START_BOMBS},
};
use crate::{
    bullets::TableCommands,
    game::{
        Arena, Boss, Content, Course, GameEvent, Phase, Pickup, PickupKind, Run, Ship, ShipState,
        Stats, Stock, TickInput, enemies::behaviours::BehaviourState, scoring::points::ScoreEvent,
        tables::cancel::cancel,
    },
    pattern::Scripts,
};

/// A bomb in any of this many ticks after a hit undoes it.
pub(crate) const DEATHBOMB_TICKS: u32 = 12;
const RESPAWN_TICKS: u32 = 40;
pub(crate) const POWER_LOST_AT_DEATH: u32 = 50;
/// Bullets this close to a returning ship are cancelled. It covers the whole field.
const RESPAWN_CLEARING: f32 = 640.0;

/// Counts down the shield, the deathbomb window and the wait for a new ship.
pub(super) fn count_down(
    mut commands: Commands,
    mut ship: ResMut<Ship>,
    arena: Res<Arena>,
    mut run: ResMut<Run>,
    mut stock: ResMut<Stock>,
    mut stats: ResMut<Stats>,
    mut pickups: TableCommands<Pickup>,
    mut scripts: ResMut<Scripts>,
    content: Res<Content>,
    bosses: Query<&Boss>,
    mut behaviour: ResMut<BehaviourState>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    ship.shield_ticks = ship.shield_ticks.saturating_sub(1);
    match &mut ship.state {
        ShipState::Flying => {}
        ShipState::Dying { ticks_left: 1 } => {
            ship.state = ShipState::Destroyed { ticks_left: RESPAWN_TICKS };
            events.write(GameEvent::Death { at: ship.position });
            scatter(&mut pickups, PickupKind::Power, 5, ship.position + Vec2::Y * 90.0, run.key());
            stats.total.deaths += 1;
            scored.write(ScoreEvent::ChainBroken);
            let attack = bosses.iter().find_map(|boss| boss.attack_name.clone());
            let waves = if arena.scrolls() {
                "The storm".to_owned()
            } else if run.setup.course.is_swarm() {
                "The swarm".to_owned()
            } else {
                format!("{} waves", content.stages[run.stage].name)
            };
            stats.lost_to.push(attack.unwrap_or(waves));
            stock.lives -= 1;
            stock.power = stock.power.saturating_sub(POWER_LOST_AT_DEATH);
            match (stock.lives, stock.continues) {
                (0, 0) => run.phase = Phase::GameOver,
                (0, _) => run.phase = Phase::OfferingContinue,
                _ => stock.bombs = stock.bombs.max(START_BOMBS),
            }
            if !run.is_live() {
                scripts.clear();
                behaviour.is_started = false;
            }
        }
        ShipState::Destroyed { ticks_left: 1 } => {
            let position = if arena.is_field() { Ship::START } else { ship.position };
            (ship.previous, ship.position) = (position, position);
            (ship.state, ship.shield_ticks) = (ShipState::Flying, Ship::RESPAWN_SHIELD);
            commands.queue(cancel(position, RESPAWN_CLEARING, None));
        }
        ShipState::Dying { ticks_left } | ShipState::Destroyed { ticks_left } => *ticks_left -= 1,
    }
}

/// A continue gives fresh stock and full power, at the cost of the score.
pub(super) fn answer_offer(
    input: Res<TickInput>,
    mut run: ResMut<Run>,
    mut stock: ResMut<Stock>,
    mut ship: ResMut<Ship>,
    mut scored: EventWriter<ScoreEvent>,
) {
    if run.phase != Phase::OfferingContinue {
        return;
    }
    if input.has(TickInput::CONTINUE) {
        run.phase = Phase::Playing;
        stock.continues -= 1;
        (stock.lives, stock.bombs, stock.power) =
            (Stock::first_lives(run.setup.extra_lives), START_BOMBS, Stock::MAX_POWER);
        ship.state = ShipState::Destroyed { ticks_left: 1 };
        scored.write(ScoreEvent::Continued);
    } else if input.has(TickInput::GIVE_UP) {
        run.phase = Phase::GameOver;
    }
}

/// Works out the `continued` mark from the stock, so it is right after a rewind or a take-over too.
pub(super) fn mark_continued(mut run: ResMut<Run>, stock: Res<Stock>) {
    run.setup.marks.continued = run.setup.course == Course::Campaign && stock.continues < CONTINUES;
}
