//! Points. Other systems say what happened, and only this file says what it is worth.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::chain::Chain;
use crate::{
    bullets::TICKS_PER_SECOND,
    game::{Difficulty, GameEvent, Gauge, Run, Source, Stats, Stock},
};

pub(crate) const START_ITEM_VALUE: u64 = 1000;
pub(crate) const ITEM_VALUE_PER_GRAZE: u64 = 5;
pub(crate) const POINTS_PER_GRAZE: u64 = 50;
pub(crate) const POINTS_PER_BULLET: u64 = 10;
const POINTS_PER_STRIKE: u64 = 10;
const POINTS_PER_HEALTH: u64 = 100;
const POINTS_PER_STORM_TICK: u64 = 20;
/// Multiplied by the stage's number. Up to as much again is added for time to spare.
pub(crate) const FLAWLESS_BONUS: u64 = 50_000;
/// Multiplied by the stage's number.
const CLEAR_BONUS: u64 = 100_000;
/// The points for committing a full gauge, where risk does not count.
const FULL_COMMIT: u64 = 300_000;
/// Where risk counts, these are worth so many times as much, so that they matter beside commits.
const ENEMY_SCALE: u64 = 5;
const FLAWLESS_SCALE: u64 = 3;
/// An attack that is beaten sooner has its rate of scoring taken over this long.
const LEAST_ATTACK_TICKS: u32 = 10 * TICKS_PER_SECOND;
const POINTS_PER_CONVERT: u64 = 4;
const SPECKS_PER_LEFTOVER_POINT: u64 = 4;
/// Multiplied by the stage's number.
const POINTS_PER_LIMB: u64 = 2_000;
/// A run with commits scores about this many times as much, so its extra lives are further apart.
const EXTEND_SCALE: u64 = 3;
/// The score that brings the first extra life. The gap to each further one grows by as much.
const FIRST_EXTEND: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Commit {
    pub size: u32,
    /// See `Gauge::worth`.
    pub worth: u32,
    pub is_parry: bool,
}

impl Commit {
    fn points(self, run: &Run, chain: Chain) -> u64 {
        if !run.has_risk_rules() {
            return Gauge::payout(self.size, FULL_COMMIT);
        }
        // A part of a buffer pays only that part of its worth. A parry pays twice the whole.
        let share = if self.is_parry { 2 * Gauge::CAPACITY } else { self.size };
        u64::from(self.worth) * u64::from(share) * chain.tenths() / u64::from(10 * Gauge::CAPACITY)
    }
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum ScoreEvent {
    Grazed,
    /// A shot struck an enemy.
    Struck,
    Destroyed {
        at: Vec2,
        health: u32,
    },
    Collected {
        points: u32,
        spare_power: u32,
    },
    /// This many bullets were cancelled, by a Flush or by beating an attack.
    Cancelled(usize),
    /// The same, by a Flush in Thrash. That cancels a hundred times as many, so each pays less.
    CancelledInStorm(usize),
    Committed {
        at: Vec2,
        commit: Commit,
    },
    /// The ship died or used a Flush, or an attack timed out.
    ChainBroken,
    /// This many specks were drawn into the ship after a stage.
    Leftovers(usize),
    LimbCut(Vec2),
    AttackStarted,
    AttackEnded,
    SurvivedStormTick,
    /// In Swarm, a commit turned this many units.
    Converted {
        at: Vec2,
        units: u32,
    },
    /// This many were shot, starved or beaten in a fight.
    Killed(u32),
    AttackBeaten {
        ticks_left: u32,
        ticks_allowed: u32,
    },
    /// An attack was beaten with no hit and no bomb.
    Flawless {
        ticks_left: u32,
        ticks_allowed: u32,
    },
    StageCleared,
    Continued,
}

impl ScoreEvent {
    fn source(self) -> Source {
        match self {
            Self::Committed { .. } | Self::Converted { .. } | Self::Leftovers(_) => Source::Commits,
            Self::AttackBeaten { .. } | Self::Flawless { .. } | Self::StageCleared => {
                Source::Bonuses
            }
            Self::Collected { .. } | Self::Grazed => Source::Pickups,
            Self::SurvivedStormTick => Source::Survival,
            _ => Source::Fighting,
        }
    }
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub points: u64,
    /// What a point pickup pays. Grazing raises it.
    pub item_value: u64,
    pub chain: Chain,
    /// What commits have paid in the attack under way, before the difficulty's multiplier.
    attack_commits: u64,
    extends: u64,
    first_extend: u64,
}

impl Score {
    /// `has_commits` is whether any stage of the run has garbage.
    pub(crate) fn new(difficulty: Difficulty, has_commits: bool) -> Self {
        let percent = if has_commits { EXTEND_SCALE * difficulty.score_percent() } else { 100 };
        Self::starting(FIRST_EXTEND * percent / 100)
    }

    fn starting(first_extend: u64) -> Self {
        Self {
            points: 0,
            item_value: START_ITEM_VALUE,
            chain: default(),
            attack_commits: 0,
            extends: 0,
            first_extend,
        }
    }

    /// Whether play could have reached it. Counting the extra lives of any other might never end.
    pub(crate) fn is_possible(&self) -> bool {
        (FIRST_EXTEND / 10..100 * FIRST_EXTEND).contains(&self.first_extend)
            && self.extends < 1 << 16
            && self.points < self.next_extend()
            && self.item_value < 1 << 32
    }

    /// The points that bring the next extra life.
    pub fn next_extend(&self) -> u64 {
        self.first_extend * (self.extends + 1) * (self.extends + 2) / 2
    }
}

fn scaled(run: &Run, points: u64) -> u64 {
    if run.has_commit_rules() || run.setup.course.is_swarm() {
        points * run.setup.difficulty.score_percent() / 100
    } else {
        points
    }
}

fn flawless_bonus(run: &Run, ticks_left: u32, ticks_allowed: u32) -> u64 {
    let base = FLAWLESS_BONUS
        * (run.stage as u64 + 1)
        * if run.has_risk_rules() { FLAWLESS_SCALE } else { 1 };
    base + base * u64::from(ticks_left) / u64::from(ticks_allowed)
}

/// What beating an attack now, with no hit and no bomb, would add to the score.
pub(crate) fn flawless_points(run: &Run, ticks_left: u32, ticks_allowed: u32) -> u64 {
    scaled(run, flawless_bonus(run, ticks_left, ticks_allowed))
}

/// What `commit` would add to the score.
pub(crate) fn commit_points(run: &Run, score: &Score, commit: Commit) -> u64 {
    scaled(run, commit.points(run, score.chain))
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
    let (stage_number, counts_risk) = (run.stage as u64 + 1, run.has_risk_rules());
    for event in happened.drain() {
        let points = match event {
            // Shots fly on after the last life.
            ScoreEvent::Struck | ScoreEvent::Destroyed { .. } if !run.is_live() => 0,
            ScoreEvent::Struck | ScoreEvent::Cancelled(_) | ScoreEvent::Leftovers(_)
                if counts_risk =>
            {
                0
            }
            ScoreEvent::Struck => POINTS_PER_STRIKE,
            ScoreEvent::Destroyed { health, .. } => {
                u64::from(health) * POINTS_PER_HEALTH * if counts_risk { ENEMY_SCALE } else { 1 }
            }
            ScoreEvent::Grazed => {
                stats.total.graze += 1;
                score.item_value += ITEM_VALUE_PER_GRAZE;
                if counts_risk { 0 } else { POINTS_PER_GRAZE }
            }
            ScoreEvent::Collected { points, spare_power } => {
                u64::from(points) * score.item_value + u64::from(spare_power) * score.item_value / 4
            }
            ScoreEvent::Cancelled(bullets) => bullets as u64 * POINTS_PER_BULLET,
            ScoreEvent::CancelledInStorm(bullets) => bullets as u64,
            ScoreEvent::Committed { at, commit } => {
                let (points, size) = (commit.points(&run, score.chain), commit.size);
                events.write(GameEvent::Committed { at, size, points: scaled(&run, points) });
                if counts_risk {
                    score.chain.follow_commit(size, commit.is_parry);
                    score.attack_commits += points;
                }
                points
            }
            ScoreEvent::ChainBroken => {
                score.chain = default();
                0
            }
            // The time that was saved pays as well as the time that was used, so that delay gains nothing.
            ScoreEvent::AttackBeaten { ticks_left, ticks_allowed } => {
                // Garbage is stale in the second half of the time.
                let used =
                    (ticks_allowed - ticks_left).min(ticks_allowed / 2).max(LEAST_ATTACK_TICKS);
                let points = score.attack_commits * u64::from(ticks_left) / u64::from(used);
                events
                    .write_batch((points > 0).then(|| GameEvent::TimeBonus(scaled(&run, points))));
                points
            }
            ScoreEvent::Converted { at, units } => {
                let points = u64::from(units) * POINTS_PER_CONVERT;
                events.write(GameEvent::Committed {
                    at,
                    size: units,
                    points: scaled(&run, points),
                });
                points
            }
            ScoreEvent::Killed(units) => u64::from(units) * u64::from(run.is_live()),
            ScoreEvent::Leftovers(specks) => specks as u64 / SPECKS_PER_LEFTOVER_POINT,
            ScoreEvent::LimbCut(_) => POINTS_PER_LIMB * stage_number,
            ScoreEvent::AttackStarted => {
                (stats.points_at_attack_start, score.attack_commits) = (score.points, 0);
                0
            }
            ScoreEvent::AttackEnded => {
                events.write(GameEvent::AttackScored(
                    score.points.saturating_sub(stats.points_at_attack_start),
                ));
                0
            }
            ScoreEvent::SurvivedStormTick => POINTS_PER_STORM_TICK,
            ScoreEvent::Flawless { ticks_left, ticks_allowed } => {
                let points = flawless_bonus(&run, ticks_left, ticks_allowed);
                stats.total.bonuses += 1;
                events.write(GameEvent::Bonus { points: scaled(&run, points) });
                points
            }
            ScoreEvent::StageCleared => {
                let bonus = CLEAR_BONUS * stage_number;
                events.write(GameEvent::StageClear { bonus: scaled(&run, bonus) });
                bonus
            }
            ScoreEvent::Continued => {
                (*score, stats.points) = (Score::starting(score.first_extend), default());
                0
            }
        };
        let points = scaled(&run, points);
        score.points += points;
        stats.points[event.source() as usize] += points;
        let at = match event {
            ScoreEvent::Destroyed { at, .. } | ScoreEvent::LimbCut(at) => Some(at),
            _ => None,
        };
        events.write_batch(at.filter(|_| points > 0).map(|at| GameEvent::Scored { at, points }));
    }
}

pub(super) fn grant_extends(
    mut score: ResMut<Score>,
    mut stock: ResMut<Stock>,
    run: Res<Run>,
    mut events: EventWriter<GameEvent>,
) {
    while run.is_live() && !run.setup.course.is_swarm() && score.points >= score.next_extend() {
        score.extends += 1;
        stock.lives = (stock.lives + 1).min(Stock::MAX_HELD);
        events.write(GameEvent::Extend);
    }
}
