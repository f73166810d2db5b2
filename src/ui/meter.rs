//! The live figures behind the panel and the overlay.

use std::{collections::VecDeque, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    bullets::{AfterTick, Mode, Removal, Strategy, TickCost, Totals, tables},
    lab::{Colony, Experiment, Layout, RivalTotals, Storm, measure::percentile},
    render::{DrawStats, Layers, SyncSet},
    units,
};

pub(super) const HISTORY_TICKS: usize = 600;
const COLONY_HISTORY_TICKS: usize = 3_600;
/// A variant's cost is the median of at most this many of its latest ticks.
const MEDIAN_TICKS: usize = 45;
/// The overlay's figures are means over this long, so that they can be read.
const READING_PERIOD: Duration = Duration::from_millis(400);

/// A layout in a mode. It is what is really running: an ECS has only one mode, whatever the switch says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
}

impl Variant {
    pub fn of(layout: Layout, strategy: Strategy) -> Self {
        let Strategy { mode, removal, .. } = layout.adapt(strategy);
        Self { layout, mode, removal }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct VariantCost {
    pub ms: f64,
    /// Some despawns were buffered to keep the window alive, so the true cost is higher.
    pub capped: bool,
    /// The population that it was measured on.
    pub alive: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub ms: f64,
    pub variant: Variant,
    /// What was switched just before this tick.
    pub switch: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub ticks_per_second: f64,
    pub spawns_per_tick: f64,
    pub despawns_per_tick: f64,
    pub simulate_ms: f64,
    pub cleanup_ms: f64,
    pub sync_ms: f64,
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
}

#[derive(Resource, Default)]
pub(super) struct Meter {
    pub history: VecDeque<Sample>,
    /// The colony's population and its share of food, a tick each.
    pub colony: VecDeque<(usize, f32)>,
    /// Cleared whenever the workload changes, so that a ratio always compares like with like.
    pub costs: HashMap<Variant, VariantCost>,
    pub variant: Variant,
    pub reading: Reading,
    pub alive: usize,
    pub draw: DrawStats,
    pub totals: Totals,
    workload: Option<(Option<Experiment>, Strategy)>,
    /// The costs of the current variant's latest ticks, and whether each was capped.
    streak: VecDeque<(f64, bool)>,
    sums: Sums,
}

/// Of every table, and of the rival layout if one is running.
#[derive(Clone, Copy)]
struct Counts {
    alive: usize,
    totals: Totals,
}

fn count(world: &World) -> Counts {
    let RivalTotals { alive, totals } = *world.resource();
    tables(world).fold(Counts { alive, totals }, |sum, table| Counts {
        alive: sum.alive + table.len(),
        totals: sum.totals.plus(table.totals()),
    })
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Meter>()
        .add_systems(AfterTick, count.pipe(record_tick))
        .add_systems(PostUpdate, count.pipe(record_frame).after(SyncSet));
}

fn record_tick(
    In(counts): In<Counts>,
    mut meter: ResMut<Meter>,
    (cost, strategy): (Res<TickCost>, Res<Strategy>),
    experiment: Option<Res<Experiment>>,
    (storm, colony): (Option<Res<Storm>>, Option<Res<Colony>>),
) {
    let meter = &mut *meter;
    let variant = running_variant(experiment.as_deref(), *strategy);
    // Everything but the variant: a change to any of it makes the old costs incomparable.
    let workload = (
        experiment.map(|it| Experiment { layout: default(), ..*it }),
        Strategy { mode: default(), removal: default(), ..*strategy },
    );
    let previous = meter.workload.replace(workload).unwrap_or(workload);
    let last = meter.history.back().map_or(variant, |sample| sample.variant);
    let switch = [
        (last.layout != variant.layout, variant.layout.name()),
        (last.mode != variant.mode, variant.mode.name()),
        (last.removal != variant.removal, variant.removal.name()),
        (previous.0 != workload.0, "new scene"),
        (previous.1.kernel != workload.1.kernel, strategy.kernel.name()),
        (previous.1 != workload.1, "threads"),
    ]
    .into_iter()
    .find_map(|(changed, name)| changed.then_some(name));
    if previous != workload {
        meter.costs.clear();
    }
    if previous.0 != workload.0 {
        meter.colony.clear();
    }

    let (ms, totals) = (units::ms(cost.total()), counts.totals);
    let before = std::mem::replace(&mut meter.totals, totals);
    remember(&mut meter.history, Sample { ms, variant, switch }, HISTORY_TICKS);
    if let Some(colony) = colony {
        remember(&mut meter.colony, (counts.alive, colony.food_share()), COLONY_HISTORY_TICKS);
    }
    if switch.is_some() || storm.is_some_and(|storm| !storm.is_filled()) {
        meter.streak.clear();
    } else {
        remember(&mut meter.streak, (ms, totals.over_budget > before.over_budget), MEDIAN_TICKS);
    }
    if meter.streak.len() >= 3 {
        let (mut times, capped): (Vec<f64>, Vec<bool>) = meter.streak.iter().copied().unzip();
        let cost = VariantCost {
            ms: percentile(&mut times, 0.5),
            capped: capped.contains(&true),
            alive: counts.alive,
        };
        meter.costs.insert(variant, cost);
    }

    let sums = &mut meter.sums;
    sums.ticks += 1;
    sums.spawned += totals.spawned - before.spawned;
    sums.despawned += totals.despawned - before.despawned;
    sums.simulate += cost.simulate;
    sums.cleanup += cost.cleanup;
}

fn record_frame(
    In(counts): In<Counts>,
    mut meter: ResMut<Meter>,
    (layers, time): (Res<Layers>, Res<Time<Real>>),
    (experiment, strategy): (Option<Res<Experiment>>, Res<Strategy>),
) {
    meter.variant = running_variant(experiment.as_deref(), *strategy);
    (meter.alive, meter.draw) = (counts.alive, layers.stats);
    meter.sums.frames += 1;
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
        };
    }
}

fn running_variant(experiment: Option<&Experiment>, strategy: Strategy) -> Variant {
    Variant::of(experiment.map_or(Layout::Columns, |experiment| experiment.layout), strategy)
}

fn remember<T>(latest: &mut VecDeque<T>, value: T, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(value);
}
