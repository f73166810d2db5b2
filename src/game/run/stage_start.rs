//! All that a campaign carries from one stage into the next. A stage opens on an empty field with
//! only this, so a replay that holds it can begin there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{director::Director, row_counts::RowCounts, stage_state};
use crate::{
    bullets::TickClock,
    game::{
        Content, Course, FIELD, Gauge, Rules, Run, RunSetup, Score, Ship, Stats, Stock,
        autopilot::Autopilot,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StageStart {
    /// How many of the replay's ticks come before it.
    pub tick: usize,
    pub stage: usize,
    live_ticks: u32,
    ship: [i16; 2],
    shield_ticks: u32,
    flush_energy: u32,
    stock: Stock,
    score: Score,
    stats: Stats,
}

impl StageStart {
    /// Whether a run with this set-up opens its later stages afresh.
    pub fn applies_to(setup: RunSetup) -> bool {
        setup.course == Course::Campaign && setup.rules >= Rules::THIRD
    }

    /// `None` unless the last tick ended a stage, and another follows. Call it after cleanup.
    pub fn of(world: &World) -> Option<Self> {
        let (run, ship) = (world.get_resource::<Run>()?, world.resource::<Ship>());
        let is_opening = run.stage > 0 && world.get_resource::<Director>()?.is_at_stage_start();
        (is_opening && Self::applies_to(run.setup)).then(|| Self {
            tick: world.resource::<TickClock>().now() as usize,
            stage: run.stage,
            live_ticks: run.ticks,
            ship: ship.position.as_i16vec2().into(),
            shield_ticks: ship.shield_ticks,
            flush_energy: world.resource::<Gauge>().energy,
            stock: *world.resource(),
            score: *world.resource(),
            stats: Stats { experiment: None, ..world.resource::<Stats>().clone() },
        })
    }

    /// Whether a run on `content` could be in this state. One that was read from a file may not.
    pub fn is_possible(&self, content: &Content) -> bool {
        let Stock { lives, bombs, power, .. } = self.stock;
        (1..content.campaign_len()).contains(&self.stage)
            && self.live_ticks as usize <= self.tick
            && FIELD.contains(self.position())
            && (1..=Stock::MAX_HELD).contains(&lives)
            && bombs <= Stock::MAX_HELD
            && power <= Stock::MAX_POWER
            && self.score.is_possible()
    }

    fn position(&self) -> Vec2 {
        Vec2::from(self.ship.map(f32::from))
    }

    /// Replaces the run's state with this. Call it between ticks.
    pub fn open(&self, world: &mut World) {
        let setup = world.resource::<Run>().setup;
        // Neither is a part of what is played.
        let (pilot, counts) =
            (world.remove_resource::<Autopilot>(), world.remove_resource::<RowCounts>());
        stage_state::clear(world);
        stage_state::insert(world, setup, self.stage);
        pilot.into_iter().for_each(|it| world.insert_resource(it));
        counts.into_iter().for_each(|it| world.insert_resource(it));

        world.resource_mut::<TickClock>().set_now(self.tick as u32);
        world.resource_mut::<Run>().ticks = self.live_ticks;
        world.resource_mut::<Gauge>().energy = self.flush_energy;
        let ship = &mut *world.resource_mut::<Ship>();
        (ship.previous, ship.position) = (self.position(), self.position());
        ship.shield_ticks = self.shield_ticks;
        let beaten = world.resource::<Content>().stages[..self.stage].iter();
        let experiment = beaten.flat_map(|it| it.fights()).filter_map(|it| it.experiment).last();
        world.insert_resource(Stats { experiment, ..self.stats.clone() });
        world.insert_resource(self.stock);
        world.insert_resource(self.score);
    }
}

pub(super) fn open_next_stage(world: &mut World) {
    if let Some(start) = StageStart::of(world) {
        start.open(world);
    }
}
