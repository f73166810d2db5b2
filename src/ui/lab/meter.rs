//! The one place where live ticks and frames are sampled. The panel, the overlay and the choice of
//! the title screen's count all read the `Meter`.

use std::collections::VecDeque;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use super::{
    frame_timer,
    switches::Switches,
    variants::{Costs, Variant},
};
use crate::{
    bullets::{AfterTick, Strategy, TickClock, TickCost, Totals, tables},
    lab::{
        Colony, RivalTotals, Storm, Workload,
        measure::{FrameCap, FrameSample, FrameTime},
    },
    render::{DrawStats, Layers},
    ui::{screen::PauseReasons, window::pacing::Pace},
    units::{self, short_count},
};

pub(crate) const HISTORY_TICKS: usize = 600;
const COLONY_HISTORY_TICKS: usize = 3_600;
/// The overlay's figures are means over this long, so that they can be read.
const READING_MS: f64 = 400.0;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub ms: f64,
    pub variant: Variant,
    /// A label for the plot: what was switched just before this tick, or what happened in it.
    pub mark: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub ticks_per_second: f64,
    pub spawns_per_tick: f64,
    pub despawns_per_tick: f64,
    pub simulate_ms: f64,
    pub cleanup_ms: f64,
    pub sync_ms: f64,
    /// The share of the frames' time that was spent working, if their rate has a cap.
    pub busy_under_cap: Option<f64>,
}

/// Sums since the last reading. Times are in milliseconds.
#[derive(Default)]
struct Sums {
    ticks: u32,
    frames: u32,
    spawned: u64,
    despawned: u64,
    simulate: f64,
    cleanup: f64,
    sync: f64,
    frame_time: FrameTime,
}

#[derive(Resource, Default)]
pub(crate) struct Meter {
    pub history: VecDeque<Sample>,
    /// The colony's population and its share of food, for each recent tick.
    pub colony: VecDeque<(usize, f32)>,
    /// How many rows the latest shockwave's tick despawned, and its milliseconds.
    pub shockwave: Option<(u64, f64)>,
    pub variant: Variant,
    pub reading: Reading,
    pub alive: usize,
    pub draw: DrawStats,
    pub totals: Totals,
    pub cap: FrameCap,
    /// The frame before this one. `None` if it tells nothing of the usual cost: the clock was
    /// paused, the storm was still filling, or its ticks ran in another mode only to be timed.
    pub last_frame: Option<FrameSample>,
    this_frame: FrameSample,
    workload: Option<Workload>,
    sums: Sums,
}

/// Counts summed over every table, and the rival layout if one is running.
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
        .add_plugins(frame_timer::plugin)
        .add_systems(AfterTick, count.pipe(record_tick))
        .add_systems(
            First,
            (count.pipe(record_counts), frame_timer::time_last_frame.pipe(record_frame)),
        );
}

fn record_tick(
    In(counts): In<Counts>,
    mut meter: ResMut<Meter>,
    mut costs: ResMut<Costs>,
    cost: Res<TickCost>,
    strategy: Res<Strategy>,
    clock: Res<TickClock>,
    workload: Option<Res<Workload>>,
    switches: Res<Switches>,
    storm: Option<Res<Storm>>,
    colony: Option<Res<Colony>>,
) {
    let (meter, workload) = (&mut *meter, workload.as_deref().copied());
    let (ms, totals) = (units::ms(cost.total()), counts.totals);
    let before = std::mem::replace(&mut meter.totals, totals);
    let variant = Variant::of(workload.as_ref(), *strategy);
    let mut marks = meter.history.back().map_or(Vec::new(), |last| variant.changes(&last.variant));
    let previous = std::mem::replace(&mut meter.workload, workload);
    if previous.zip(workload).map_or(previous != workload, |(a, b)| !a.is_same_run(&b)) {
        // The workload has changed, so earlier costs cannot be compared with later ones.
        (*costs, meter.colony, meter.shockwave) = default();
        marks.extend(previous.zip(workload).map(|(from, to)| name_change(&from, &to)));
    }
    if storm.as_ref().and_then(|it| it.last_blast).is_some_and(|(_, tick)| tick == clock.now()) {
        meter.shockwave = Some((totals.despawned.saturating_sub(before.despawned), ms));
        marks.push("shockwave".to_owned());
    }
    // Ticks that run in another mode, only to be timed, are left out of the history.
    if variant == Variant::of(workload.as_ref(), switches.strategy) {
        meter.variant = variant;
        let mark = (!marks.is_empty()).then(|| marks.join(", "));
        remember(&mut meter.history, Sample { ms, variant, mark }, HISTORY_TICKS);
    }
    if let Some(colony) = colony {
        remember(&mut meter.colony, (counts.alive, colony.food_share()), COLONY_HISTORY_TICKS);
    }
    if storm.is_none_or(|storm| storm.is_filled()) {
        let capped = totals.over_budget > before.over_budget;
        costs.record_tick(variant, ms, capped, counts.alive);
    }

    meter.this_frame.ticks += 1;
    meter.this_frame.ticking += ms;
    let sums = &mut meter.sums;
    sums.ticks += 1;
    sums.spawned += totals.spawned.saturating_sub(before.spawned);
    sums.despawned += totals.despawned.saturating_sub(before.despawned);
    sums.simulate += units::ms(cost.simulate);
    sums.cleanup += units::ms(cost.cleanup);
}

fn name_change(from: &Workload, to: &Workload) -> String {
    let all = [
        (from.scene != to.scene, to.scene.name().to_owned()),
        (from.bullets != to.bullets, short_count(to.bullets)),
        (from.deaths().round() != to.deaths().round(), format!("{:.0} deaths", to.deaths())),
    ];
    let names: Vec<_> =
        all.into_iter().filter_map(|(changed, name)| changed.then_some(name)).collect();
    if names.is_empty() { "restart".to_owned() } else { names.join(", ") }
}

fn record_counts(In(counts): In<Counts>, mut meter: ResMut<Meter>, layers: Res<Layers>) {
    (meter.alive, meter.draw) = (counts.alive, layers.stats);
}

/// A frame is recorded at the start of the next, when its time is known.
fn record_frame(
    In(time): In<Option<FrameTime>>,
    mut meter: ResMut<Meter>,
    mut costs: ResMut<Costs>,
    layers: Res<Layers>,
    clock: Res<TickClock>,
    workload: Option<Res<Workload>>,
    storm: Option<Res<Storm>>,
    strategy: Res<Strategy>,
    switches: Res<Switches>,
    pace: Res<Pace>,
    pause: Res<PauseReasons>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    let (meter, is_chosen) = (&mut *meter, *strategy == switches.strategy);
    if is_chosen {
        meter.variant = Variant::of(workload.as_deref(), *strategy);
    }
    let Some(time) = time else { return };
    // A software rasteriser's steady rate can look like a cap, but it competes with the ticks.
    let is_software = adapter.is_some_and(|it| it.device_type == wgpu::DeviceType::Cpu);
    if is_software && *pace == Pace::Uncapped {
        meter.cap = default();
    } else if !pause.any() {
        meter.cap.record(time);
    }
    let sync = units::ms(layers.stats.sync + layers.stats.upload.time);
    let frame = FrameSample { time, sync, ..std::mem::take(&mut meter.this_frame) };
    let is_ordinary = is_chosen && !clock.is_paused() && storm.is_none_or(|it| it.is_filled());
    meter.last_frame = is_ordinary.then_some(frame);
    costs.record_frame(meter.variant, is_ordinary.then_some(time));

    let sums = &mut meter.sums;
    (sums.frames, sums.sync, sums.frame_time) =
        (sums.frames + 1, sums.sync + sync, sums.frame_time + time);
    if sums.frame_time.whole >= READING_MS {
        let sums = std::mem::take(sums);
        let ticks = f64::from(sums.ticks.max(1));
        meter.reading = Reading {
            ticks_per_second: f64::from(sums.ticks) * 1e3 / sums.frame_time.whole,
            spawns_per_tick: sums.spawned as f64 / ticks,
            despawns_per_tick: sums.despawned as f64 / ticks,
            simulate_ms: sums.simulate / ticks,
            cleanup_ms: sums.cleanup / ticks,
            sync_ms: sums.sync / f64::from(sums.frames),
            busy_under_cap: meter.cap.frame_ms().map(|_| sums.frame_time.busy_share()),
        };
    }
}

fn remember<T>(latest: &mut VecDeque<T>, value: T, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(value);
}
