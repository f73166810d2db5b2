//! The state of one run: its phase, its score and its stock.

use bevy::prelude::*;

use super::{Course, GameEvent, RunSetup, Ship, ShipState, Spore, TickInput};
use crate::bullets::{Key, Table};

pub(super) const START_LIVES: u32 = 3;
pub(super) const START_BOMBS: u32 = 3;
pub(super) const CONTINUES: u32 = 3;
pub(super) const START_ITEM_VALUE: u64 = 1000;
pub(super) const ITEM_VALUE_PER_GRAZE: u64 = 5;
pub(super) const POINTS_PER_GRAZE: u64 = 50;
/// The first extra life. The gap to each further one grows by as much.
pub(super) const FIRST_EXTEND: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Playing,
    /// A stage is cleared, and `Run::results` is on show. It passes by itself.
    Results,
    /// Out of lives. It waits for an input of `CONTINUE` or `GIVE_UP`.
    OfferingContinue,
    GameOver,
    /// The campaign is cleared.
    Ending,
    /// A practised stage or attack is cleared.
    PracticeOver,
}

/// Counts since the run began, or in `Run::results`, for one stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub ticks: u32,
    pub deaths: u32,
    pub bombs_used: u32,
    pub graze: u32,
    pub attacks_faced: u32,
    /// Attacks beaten with no hit and no bomb.
    pub bonuses: u32,
}

impl Tally {
    pub(super) fn since(self, earlier: Self) -> Self {
        Self {
            ticks: self.ticks - earlier.ticks,
            deaths: self.deaths - earlier.deaths,
            bombs_used: self.bombs_used - earlier.bombs_used,
            graze: self.graze - earlier.graze,
            attacks_faced: self.attacks_faced - earlier.attacks_faced,
            bonuses: self.bonuses - earlier.bonuses,
        }
    }
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Run {
    pub setup: RunSetup,
    pub phase: Phase,
    /// An index into `Content::stages`.
    pub stage: usize,
    pub score: u64,
    /// The ship in play counts as one.
    pub lives: u32,
    pub bombs: u32,
    /// From 0 to `MAX_POWER`.
    pub power: u32,
    /// What a point pickup pays. Grazing raises it.
    pub item_value: u64,
    pub continues_left: u32,
    pub tally: Tally,
    /// Of the stage that was cleared last.
    pub results: Tally,
    /// Whether the attack under way can still pay its bonus.
    pub flawless: bool,
    pub peak_bullets: usize,
    pub(super) extends: u64,
}

impl Run {
    pub const POWER_PER_LEVEL: u32 = 100;
    pub const MAX_POWER: u32 = 3 * Self::POWER_PER_LEVEL;
    pub const MAX_STOCK: u32 = 8;

    pub(super) fn new(setup: RunSetup, stage: usize) -> Self {
        // Practice begins with about the power that a campaign would have brought.
        let levels = match setup.course {
            Course::Campaign => 0,
            Course::Stage(_) => stage as u32,
            Course::Attack { .. } | Course::Endless => stage as u32 + 1,
        };
        Self {
            setup,
            phase: Phase::Playing,
            stage,
            score: 0,
            lives: START_LIVES,
            bombs: START_BOMBS,
            power: (levels * Self::POWER_PER_LEVEL).min(Self::MAX_POWER),
            item_value: START_ITEM_VALUE,
            continues_left: if setup.course == Course::Campaign { CONTINUES } else { 0 },
            tally: Tally::default(),
            results: Tally::default(),
            flawless: false,
            peak_bullets: 0,
            extends: 0,
        }
    }

    /// From 1 to 4.
    pub fn power_level(&self) -> u32 {
        1 + self.power / Self::POWER_PER_LEVEL
    }

    /// Whether the ship is still being flown.
    pub fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Results)
    }

    /// Whether it has ended for good, with no continue on offer.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::GameOver || self.is_cleared()
    }

    pub fn is_cleared(&self) -> bool {
        matches!(self.phase, Phase::Ending | Phase::PracticeOver)
    }

    /// The score that brings the next extra life.
    pub fn next_extend(&self) -> u64 {
        FIRST_EXTEND * (self.extends + 1) * (self.extends + 2) / 2
    }

    /// Randomness for whatever happens in this tick.
    pub(super) fn key(&self) -> Key {
        Key::new(self.setup.seed).child(self.tally.ticks)
    }

    pub(super) fn rank(&self) -> f32 {
        self.setup.difficulty.rank()
    }

    pub(super) fn add_graze(&mut self, count: u32) {
        self.tally.graze += count;
        self.score += u64::from(count) * POINTS_PER_GRAZE;
        self.item_value += u64::from(count) * ITEM_VALUE_PER_GRAZE;
    }
}

/// Bevy asks this even when an outer condition has failed, so the run may be missing.
pub(super) fn is_live(run: Option<Res<Run>>) -> bool {
    run.is_some_and(|run| run.is_live())
}

pub(super) fn count_tick(mut run: ResMut<Run>) {
    run.tally.ticks += 1;
}

/// A continue gives fresh stock and full power, at the cost of the score.
pub(super) fn answer_offer(input: Res<TickInput>, mut run: ResMut<Run>, mut ship: ResMut<Ship>) {
    if run.phase != Phase::OfferingContinue {
        return;
    }
    if input.has(TickInput::CONTINUE) {
        run.phase = Phase::Playing;
        run.continues_left -= 1;
        (run.lives, run.bombs, run.power) = (START_LIVES, START_BOMBS, Run::MAX_POWER);
        (run.score, run.extends, run.item_value) = (0, 0, START_ITEM_VALUE);
        ship.state = ShipState::Destroyed { ticks_left: 1 };
    } else if input.has(TickInput::GIVE_UP) {
        run.phase = Phase::GameOver;
    }
}

pub(super) fn grant_extends(mut run: ResMut<Run>, mut events: EventWriter<GameEvent>) {
    while run.is_live() && run.score >= run.next_extend() {
        run.extends += 1;
        run.lives = (run.lives + 1).min(Run::MAX_STOCK);
        events.write(GameEvent::Extend);
    }
}

pub(super) fn record_peak(mut run: ResMut<Run>, bullets: Res<Table>, spores: Res<Table<Spore>>) {
    run.peak_bullets = run.peak_bullets.max(bullets.len() + spores.len());
}
