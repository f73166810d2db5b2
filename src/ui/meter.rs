//! The live figures behind the panel and the overlay.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{
    Switches,
    costs::{Costs, Variant, VariantCost},
    frame_load::FrameLoad,
};
use crate::{
    bullets::{AfterTick, Strategy, TickClock, TickCost, Totals, tables},
    lab::{Colony, Experiment, RivalTotals, Storm, measure::FrameTime},
    render::{DrawStats, Layers, SyncSet},
    units::{self, short_count},
};

pub(super) const HISTORY_TICKS: usize = 600;
const COLONY_HISTORY_TICKS: usize = 3_600;
/// The overlay's figures are means over this long, so that they can be read.
const READING_PERIOD: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub ms: f64,
    pub variant: Variant,
    /// All that was switched just before this tick, or that happened in it.
    pub mark: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub ticks_per_second: f64,
    pub spawns_per_tick: f64,
    pub despawns_per_tick: f64,
    pub simulate_ms: f64,
    pub cleanup_ms: f64,
    pub sync_ms: f64,
    /// The share of the frames' time that was spent working, if their rate has a cap.
    pub busy_under_cap: Option<f64>,
}

/// Sums since the last reading.
#[derive(Default)]
struct Sums {
    since: Duration,
    ticks: u32,
    frames: u32,
    spawned: u64,
    despawned: u64,
    simulate: Duration,
    cleanup: Duration,
    sync: Duration,
    frame_time: FrameTime,
}

#[derive(Resource, Default)]
pub(super) struct Meter {
    pub history: VecDeque<Sample>,
    /// The colony's population and its share of food, a tick each.
    pub colony: VecDeque<(usize, f32)>,
    /// How many rows the latest shockwave's tick despawned, and its milliseconds.
    pub shockwave: Option<(u64, f64)>,
    pub variant: Variant,
    pub reading: Reading,
    pub alive: usize,
    pub draw: DrawStats,
    pub totals: Totals,
    experiment: Option<Experiment>,
    sums: Sums,
}

/// Of every table, and of the rival layout if one is running.
#[derive(Clone, Copy)]
struct Counts {
    alive: usize,
    totals: Totals,
}

fn count(world: &World) -> Counts {
    let RivalTotals { alive, totals, .. } = *world.resource();
    tables(world).fold(Counts { alive, totals }, |sum, table| Counts {
        alive: sum.alive + table.len(),
        totals: sum.totals.plus(table.totals()),
    })
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Meter>()
        .init_resource::<Costs>()
        .add_systems(AfterTick, count.pipe(record_tick))
        .add_systems(PostUpdate, count.pipe(record_frame).after(SyncSet));
}

fn record_tick(
    In(counts): In<Counts>,
    (mut meter, mut costs): (ResMut<Meter>, ResMut<Costs>),
    (cost, strategy, clock): (Res<TickCost>, Res<Strategy>, Res<TickClock>),
    (experiment, switches): (Option<Res<Experiment>>, Res<Switches>),
    (storm, colony): (Option<Res<Storm>>, Option<Res<Colony>>),
) {
    let (meter, experiment) = (&mut *meter, experiment.as_deref().copied());
    let (ms, totals) = (units::ms(cost.total()), counts.totals);
    let before = std::mem::replace(&mut meter.totals, totals);
    let variant = Variant::of(experiment.as_ref(), *strategy);
    let mut marks = meter.history.back().map_or(Vec::new(), |last| variant.changes(&last.variant));
    let previous = std::mem::replace(&mut meter.experiment, experiment);
    if previous.zip(experiment).map_or(previous != experiment, |(a, b)| !a.is_same_run(&b)) {
        // A ratio must compare like with like.
        (*costs, meter.colony, meter.shockwave) = default();
        marks.extend(previous.zip(experiment).map(|(from, to)| name_change(&from, &to)));
    }
    if storm.as_ref().and_then(|it| it.last_blast).is_some_and(|(_, tick)| tick == clock.now()) {
        meter.shockwave = Some((totals.despawned.saturating_sub(before.despawned), ms));
        marks.push("shockwave".to_owned());
    }
    // A few ticks may be run in another mode, only to be timed.
    if variant == Variant::of(experiment.as_ref(), switches.strategy) {
        let mark = (!marks.is_empty()).then(|| marks.join(", "));
        remember(&mut meter.history, Sample { ms, variant, mark }, HISTORY_TICKS);
    }
    if let Some(colony) = colony {
        remember(&mut meter.colony, (counts.alive, colony.food_share()), COLONY_HISTORY_TICKS);
    }
    if storm.is_none_or(|storm| storm.is_filled()) {
        let capped = totals.over_budget > before.over_budget;
        costs.record_tick(variant, VariantCost { ms, capped, alive: counts.alive });
    }

    let sums = &mut meter.sums;
    sums.ticks += 1;
    sums.spawned += totals.spawned.saturating_sub(before.spawned);
    sums.despawned += totals.despawned.saturating_sub(before.despawned);
    sums.simulate += cost.simulate;
    sums.cleanup += cost.cleanup;
}

fn name_change(from: &Experiment, to: &Experiment) -> String {
    let all = [
        (from.scene != to.scene, to.scene.name().to_owned()),
        (from.bullets != to.bullets, short_count(to.bullets)),
        (from.deaths().round() != to.deaths().round(), format!("{:.0} deaths", to.deaths())),
    ];
    let names: Vec<_> =
        all.into_iter().filter_map(|(changed, name)| changed.then_some(name)).collect();
    if names.is_empty() { "restart".to_owned() } else { names.join(", ") }
}

fn record_frame(
    In(counts): In<Counts>,
    (mut meter, mut costs): (ResMut<Meter>, ResMut<Costs>),
    (layers, time, clock): (Res<Layers>, Res<Time<Real>>, Res<TickClock>),
    (experiment, storm): (Option<Res<Experiment>>, Option<Res<Storm>>),
    (strategy, switches): (Res<Strategy>, Res<Switches>),
    load: Res<FrameLoad>,
) {
    let is_chosen = *strategy == switches.strategy;
    if is_chosen {
        meter.variant = Variant::of(experiment.as_deref(), *strategy);
    }
    let is_ordinary = is_chosen && !clock.is_paused() && storm.is_none_or(|it| it.is_filled());
    costs.record_frame(meter.variant, is_ordinary.then_some(load.last));
    (meter.alive, meter.draw) = (counts.alive, layers.stats);
    meter.sums.frames += 1;
    meter.sums.frame_time = meter.sums.frame_time + load.last;
    meter.sums.sync += layers.stats.sync + layers.stats.upload.time;
    let period = time.elapsed() - meter.sums.since;
    if period >= READING_PERIOD {
        let sums = std::mem::replace(&mut meter.sums, Sums { since: time.elapsed(), ..default() });
        let ticks = f64::from(sums.ticks.max(1));
        meter.reading = Reading {
            ticks_per_second: f64::from(sums.ticks) / period.as_secs_f64(),
            spawns_per_tick: sums.spawned as f64 / ticks,
            despawns_per_tick: sums.despawned as f64 / ticks,
            simulate_ms: units::ms(sums.simulate) / ticks,
            cleanup_ms: units::ms(sums.cleanup) / ticks,
            sync_ms: units::ms(sums.sync) / f64::from(sums.frames),
            busy_under_cap: load.cap.frame_ms().map(|_| sums.frame_time.busy_share()),
        };
    }
}

fn remember<T>(latest: &mut VecDeque<T>, value: T, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(value);
}
