//! Scoring. Other systems say what happened, and only this file says what it is worth.

use bevy::prelude::*;

use super::{GameEvent, Run, Stats, Stock};

pub(super) const START_ITEM_VALUE: u64 = 1000;
pub(super) const ITEM_VALUE_PER_GRAZE: u64 = 5;
pub(super) const POINTS_PER_GRAZE: u64 = 50;
pub(super) const POINTS_PER_BULLET: u64 = 10;
const POINTS_PER_STRIKE: u64 = 10;
const POINTS_PER_HEALTH: u64 = 100;
const POINTS_PER_STORM_TICK: u64 = 20;
/// Times the stage's number. Up to as much again is added for time to spare.
pub(super) const FLAWLESS_BONUS: u64 = 50_000;
/// Times the stage's number.
const CLEAR_BONUS: u64 = 100_000;
/// The first extra life. The gap to each further one grows by as much.
const FIRST_EXTEND: u64 = 1_000_000;

#[derive(Event, Clone, Copy, Debug)]
pub(super) enum ScoreEvent {
    Grazed,
    /// A shot struck an enemy.
    Struck,
    Destroyed {
        health: u32,
    },
    Collected {
        points: u32,
        spare_power: u32,
    },
    /// So many bullets, by a Flush or by beating an attack.
    Cancelled(usize),
    /// So many bullets, by a Flush in Thrash. It takes a hundred times as many, so each pays less.
    CancelledInStorm(usize),
    SurvivedStormTick,
    /// An attack was beaten with no hit and no bomb.
    Flawless {
        ticks_left: u32,
        ticks_allowed: u32,
    },
    StageCleared,
    Continued,
}

#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Score {
    pub points: u64,
    /// What a point pickup pays. Grazing raises it.
    pub item_value: u64,
    extends: u64,
}

impl Default for Score {
    fn default() -> Self {
        Self { points: 0, item_value: START_ITEM_VALUE, extends: 0 }
    }
}

impl Score {
    /// The points that bring the next extra life.
    pub fn next_extend(&self) -> u64 {
        FIRST_EXTEND * (self.extends + 1) * (self.extends + 2) / 2
    }
}

/// Takes the tick's events in the order in which they happened, because a graze raises the value of
/// the pickups after it.
pub(super) fn add_points(
    mut happened: ResMut<Events<ScoreEvent>>,
    mut score: ResMut<Score>,
    mut stats: ResMut<Stats>,
    run: Res<Run>,
    mut events: EventWriter<GameEvent>,
) {
    let stage_number = run.stage as u64 + 1;
    for event in happened.drain() {
        let points = match event {
            // Shots fly on after the last life.
            ScoreEvent::Struck | ScoreEvent::Destroyed { .. } if !run.is_live() => 0,
            ScoreEvent::Struck => POINTS_PER_STRIKE,
            ScoreEvent::Destroyed { health } => u64::from(health) * POINTS_PER_HEALTH,
            ScoreEvent::Grazed => {
                stats.total.graze += 1;
                score.item_value += ITEM_VALUE_PER_GRAZE;
                POINTS_PER_GRAZE
            }
            ScoreEvent::Collected { points, spare_power } => {
                u64::from(points) * score.item_value + u64::from(spare_power) * score.item_value / 4
            }
            ScoreEvent::Cancelled(bullets) => bullets as u64 * POINTS_PER_BULLET,
            ScoreEvent::CancelledInStorm(bullets) => bullets as u64,
            ScoreEvent::SurvivedStormTick => POINTS_PER_STORM_TICK,
            ScoreEvent::Flawless { ticks_left, ticks_allowed } => {
                let base = FLAWLESS_BONUS * stage_number;
                let points = base + base * u64::from(ticks_left) / u64::from(ticks_allowed);
                stats.total.bonuses += 1;
                events.write(GameEvent::Bonus { points });
                points
            }
            ScoreEvent::StageCleared => {
                let bonus = CLEAR_BONUS * stage_number;
                events.write(GameEvent::StageClear { bonus });
                bonus
            }
            ScoreEvent::Continued => {
                *score = Score::default();
                0
            }
        };
        score.points += points;
    }
}

pub(super) fn grant_extends(
    mut score: ResMut<Score>,
    mut stock: ResMut<Stock>,
    run: Res<Run>,
    mut events: EventWriter<GameEvent>,
) {
    while run.is_live() && score.points >= score.next_extend() {
        score.extends += 1;
        stock.lives = (stock.lives + 1).min(Stock::MAX_HELD);
        events.write(GameEvent::Extend);
    }
}
