//! One measurement: one layout under one strategy, in a world of its own.

use bevy::prelude::*;

use super::{Cancelled, Outcome, Progress, Skipped, passes_in_sample, percentile};
use crate::{
    bullets::{Mode, Removal, ShiftBudget, Sorting, Strategy, TickCost, run_one_tick},
    lab::{self, Layout, Scene, Storm, Workload},
    platform::machine::free_bytes,
    units::{self, short_count},
};

/// Ageing lasts this many mean lifetimes, after which 63% of the bullets have been replaced.
const AGEING_LIVES: f32 = 1.0;
const MOST_AGEING_TICKS: u32 = 5_000;
/// Bytes that a trial may shift before it is skipped: under a minute of copying.
pub(super) const PATIENCE_BYTES: f64 = 7e11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    pub workload: Workload,
    pub strategy: Strategy,
    /// How many ticks are timed.
    pub ticks: u32,
    /// Whether to run it even if it is quadratic and would take minutes.
    pub patient: bool,
}

/// What a trial is compared with, measured at the same count in the same run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Baselines {
    pub floor_ns: f64,
    pub shift_ms: f64,
    pub storm_ms: Option<f64>,
}

impl Trial {
    pub const DEFAULT_TICKS: u32 = 100;

    pub fn new(workload: Workload, strategy: Strategy) -> Self {
        let can_sort = (workload.scene, workload.layout) == (Scene::Crowd, Layout::Columns);
        let strategy = Strategy {
            shift_budget: ShiftBudget::UNLIMITED,
            sorting: if can_sort { strategy.sorting } else { Sorting::None },
            ..workload.layout.adapt(strategy)
        };
        Self { workload, strategy, ticks: Self::DEFAULT_TICKS, patient: false }
    }

    pub fn label(&self) -> String {
        let Strategy { mode, removal, threads, .. } = self.strategy;
        let Workload { layout, bullets, .. } = self.workload;
        format!("{} {mode} {removal}, {}, {threads}t", layout.name(), short_count(bullets))
    }

    /// Whether `outcome` is this trial's.
    pub fn gave(&self, outcome: &Outcome) -> bool {
        let Strategy { mode, removal, kernel, threads, .. } = self.strategy;
        (outcome.layout, outcome.bullets) == (self.workload.layout, self.workload.bullets)
            && (outcome.mode, outcome.removal) == (mode, removal)
            && (outcome.kernel, outcome.threads) == (kernel.name(), threads)
    }

    /// Why the trial must be skipped, if it must. It is never run in some lighter form instead.
    pub fn obstacle(&self) -> Option<Skipped> {
        let Workload { layout, bullets, churn, .. } = self.workload;
        let Strategy { mode, removal, .. } = self.strategy;
        let stored = match layout {
            Layout::Columns | Layout::PackedRows | Layout::Pool | Layout::Retain => 48.0,
            Layout::Rows => 140.0,
            Layout::Sprites => 1_500.0,
            _ => 180.0,
        };
        let (count, shifted) = (bullets as f64, layout.row_bytes());
        let needed = self.workload.peak() as f64 * stored;
        let shifting =
            count * f64::from(churn) / 100.0 * count / 2.0 * shifted * f64::from(self.ticks);
        let free = free_bytes().unwrap_or(u64::MAX) as f64;
        let reason = if self.is_quadratic() && shifting > PATIENCE_BYTES && !self.patient {
            format!("it would shift {:.0} GB; --patient runs it anyway", shifting / 1e9)
        } else if needed > free * 0.8 {
            format!("it needs about {:.1} GB, and {:.1} GB is free", needed / 1e9, free / 1e9)
        } else {
            return None;
        };
        Some(Skipped { layout, mode, removal, bullets, reason })
    }

    fn is_quadratic(&self) -> bool {
        (self.strategy.mode, self.strategy.removal) == (Mode::Immediate, Removal::Ordered)
            && self.workload.layout.has_modes()
    }

    pub(super) fn ageing_ticks(&self) -> u32 {
        ((AGEING_LIVES * 100.0 / self.workload.churn).ceil() as u32).min(MOST_AGEING_TICKS)
    }

    /// Builds the world and runs it for `ticks`, so that its heap and id map have aged.
    pub(super) async fn aged(&self, ticks: u32, progress: &Progress) -> Result<App, Cancelled> {
        // The crowd takes a long time to age, so its rivals take over one that columns have aged. With
        // `swap` and no sorting, those leave the rows in the order that entities would.
        let is_crowd = self.workload.scene == Scene::Crowd;
        let layout = if is_crowd { Layout::Columns } else { self.workload.layout };
        let mut app = lab::headless(Workload { layout, ..self.workload }, self.strategy);
        self.age(&mut app, ticks, progress).await?;
        lab::start(app.world_mut(), self.workload);
        Ok(app)
    }

    pub(super) async fn age(
        &self,
        app: &mut App,
        ticks: u32,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        // Both modes leave the rows in the same order, so the quadratic one need not do the ageing.
        let mode = if self.is_quadratic() { Mode::Buffered } else { self.strategy.mode };
        app.insert_resource(Strategy { mode, ..self.strategy });
        while app.world().get_resource::<Storm>().is_some_and(|storm| !storm.is_filled()) {
            progress.step(0).await?;
            run_one_tick(app.world_mut());
        }
        for _ in 0..ticks {
            progress.step(self.workload.bullets as u64).await?;
            run_one_tick(app.world_mut());
        }
        app.insert_resource(self.strategy);
        Ok(())
    }

    pub(super) async fn run(
        &self,
        baselines: Baselines,
        progress: &Progress,
    ) -> Result<Outcome, Cancelled> {
        let Workload { layout, bullets, churn, scene, .. } = self.workload;
        let mut app = self.aged(self.ageing_ticks(), progress).await?;
        let world = app.world_mut();
        let (mut totals, mut cleanups) = (Vec::new(), Vec::new());
        for _ in 0..self.ticks {
            progress.step(bullets as u64).await?;
            let (passes, mut total, mut cleanup) = (passes_in_sample(bullets), 0.0, 0.0);
            for _ in 0..passes {
                run_one_tick(world);
                let cost = world.resource::<TickCost>();
                total += units::ms(cost.total());
                cleanup += units::ms(cost.cleanup);
            }
            totals.push(total / passes as f64);
            cleanups.push(cleanup / passes as f64);
        }
        let median_ms = percentile(&mut totals, 0.5);
        Ok(Outcome {
            layout,
            mode: self.strategy.mode,
            removal: self.strategy.removal,
            kernel: self.strategy.kernel.name(),
            threads: self.strategy.threads,
            bullets,
            churn_percent: churn,
            ns_per_bullet: median_ms * 1e6 / bullets as f64,
            median_ms,
            p99_ms: percentile(&mut totals, 0.99),
            cleanup_ms: percentile(&mut cleanups, 0.5),
            bytes_per_bullet: layout.store().allocated_bytes(world) as f64 / bullets as f64,
            state_hash: lab::state_hash(world),
            floor_ns_per_bullet: baselines.floor_ns,
            copy_within_ms: baselines.shift_ms,
            scene,
            sorting: self.strategy.sorting,
            max_ms: percentile(&mut totals, 1.0),
            storm_ms: baselines.storm_ms,
            low_ms: percentile(&mut totals, 0.25),
            high_ms: percentile(&mut totals, 0.75),
        })
    }
}
