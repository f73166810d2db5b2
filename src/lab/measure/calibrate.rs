//! Chooses the title's two numbers, so that both switches show on this machine.
//!
//! The count is one at which columns keep the frame rate good, and heap objects cannot. The deaths in
//! a tick are as many as make immediate mode slow, though the window still answers.

use std::sync::LazyLock;

use super::{
    FrameTime,
    frame_model::{BulletCost, FrameModel, LEAST_COUNT},
    loops, percentile, seconds,
};
use crate::{
    bullets::{Strategy, TickCost, run_one_tick},
    lab::{self, Layout, Scene, Storm, Workload},
    units::ms,
};

/// The shifting to aim for in an immediate, ordered tick. It is over twice a tick's 17 ms, so each
/// frame runs its full four, however fast the GPU is, and even if the probe ran at half speed.
const SHIFTING_MS: f64 = 42.0;
/// Columns of this many rows fit in no cache, so longer ones shift at the same speed.
const MOST_SHIFTED_ROWS: usize = 4_000_000;
/// A cyclone starts with this many, and its first frames then decide.
const FIRST_COUNT: usize = 1_000_000;
/// One round of measuring lasts this long, which is enough to notice a cap, and has this many
/// frames with a tick.
const ROUND_MS: f64 = 700.0;
const ROUND_FRAMES: usize = 9;
/// Costs change with the count, as it outgrows the caches, so a new count is measured again.
const MOST_CHANGES: u32 = 3;
/// A machine that is busy at launch seems slower than it is. So for this many more rounds, the count
/// is raised if it proves to be half of the best or less.
const REVIEW_ROUNDS: u32 = 6;

/// The cost of heap objects, from a short run with no window.
static HEAP_COST: LazyLock<BulletCost> = LazyLock::new(|| {
    // Few objects would fit in the cache, so the run has as many as it can in about this time.
    const SECONDS: f64 = 0.12;
    const TRIAL: usize = 40_000;
    let bullets = TRIAL as f64 * SECONDS / seconds(|| _ = time_heap(TRIAL));
    time_heap((bullets as usize).clamp(TRIAL, 2_000_000).min(Layout::Boxed.live_limit().0))
});

fn time_heap(bullets: usize) -> BulletCost {
    const TICKS: u32 = 4;
    let workload = Workload { layout: Layout::Boxed, bullets, ..Workload::TITLE };
    let mut app = lab::headless(workload.with_deaths(10.0), Strategy::default());
    let world = app.world_mut();
    while !world.resource::<Storm>().is_filled() {
        run_one_tick(world);
    }
    let mut cost = BulletCost { tick: 0.0, sync: 0.0 };
    for _ in 0..TICKS {
        run_one_tick(world);
        let (tick, rows) = (world.resource::<TickCost>(), f64::from(TICKS) * bullets as f64);
        cost.tick += ms(tick.total()) / rows;
        cost.sync += ms(tick.simulate) / rows;
    }
    lab::stop(world);
    cost
}

/// The deaths that an immediate, ordered tick of `bullets` can afford.
pub(crate) fn affordable_deaths(bullets: usize) -> f64 {
    deaths_for(bullets, |rows| loops::shift_ms(rows, if rows > FIRST_COUNT { 3 } else { 7 }))
}

/// `shift_ms` gives the time to shift so many rows. A death shifts half of them, on average.
pub(super) fn deaths_for(bullets: usize, shift_ms: impl Fn(usize) -> f64) -> f64 {
    let timed = bullets.clamp(1_000, MOST_SHIFTED_ROWS);
    let each_ms = shift_ms(timed) / 2.0 * bullets as f64 / timed as f64;
    (SHIFTING_MS / each_ms).min(bullets as f64 / 200.0).round().max(1.0)
}

/// `workload`, with the count and the deaths that suit its scene and this machine.
pub(crate) fn fitted(workload: Workload) -> Workload {
    if workload.scene == Scene::Cyclone {
        let bullets = FIRST_COUNT.min(Layout::Boxed.live_limit().0);
        let workload = Workload { bullets, ..workload }.within_limits();
        return workload.with_deaths(affordable_deaths(workload.bullets));
    }
    if workload.scene == Scene::Crowd {
        let churn = workload.scene.usual_churn();
        return Workload { bullets: FIRST_COUNT, churn, ..workload }.within_limits();
    }
    // These need their usual churn to look right. The cost of that is quadratic in the count.
    const PROBE: Workload = Workload { bullets: 100_000, ..Workload::USUAL };
    let scale = (SHIFTING_MS / loops::shift_ms(PROBE.bullets / 2, 15) / PROBE.deaths()).sqrt();
    let bullets = (PROBE.bullets as f64 * scale.clamp(0.1, 10.0)) as usize / 5_000 * 5_000;
    Workload { bullets, churn: PROBE.churn, ..workload }.within_limits()
}

/// One frame of the whole cyclone in columns, in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameSample {
    pub time: FrameTime,
    pub ticks: u32,
    pub ticking: f64,
    pub sync: f64,
}

/// Watches the title's frames, and corrects its count until that suits the machine.
pub(crate) struct CountChooser {
    heap: BulletCost,
    most: usize,
    round: Vec<FrameSample>,
    /// How often the count has been changed in a row. `None` once it has been chosen.
    changes: Option<u32>,
    /// Rounds for which a chosen count may still be raised.
    reviews_left: u32,
}

impl Default for CountChooser {
    fn default() -> Self {
        Self::new(*HEAP_COST, Layout::Boxed.live_limit().0.max(LEAST_COUNT))
    }
}

impl CountChooser {
    /// `most` is the count that memory allows.
    pub(super) fn new(heap: BulletCost, most: usize) -> Self {
        Self { heap, most, round: Vec::new(), changes: Some(0), reviews_left: REVIEW_ROUNDS }
    }

    pub fn has_chosen(&self) -> bool {
        self.changes.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.has_chosen() && self.reviews_left == 0
    }

    /// Takes in a frame of `bullets`, and returns a better count if it has found one.
    pub fn record(
        &mut self,
        frame: FrameSample,
        bullets: usize,
        cap: Option<f64>,
    ) -> Option<usize> {
        self.round.push(frame);
        let with_tick = self.round.iter().filter(|it| it.ticks > 0);
        let time: f64 = self.round.iter().map(|it| it.time.whole).sum();
        if time < ROUND_MS || with_tick.count() < ROUND_FRAMES {
            return None;
        }
        let model = self.model(bullets, cap);
        self.round.clear();
        let best = model.best_count(self.most);
        let is_better = if self.has_chosen() {
            self.reviews_left = self.reviews_left.saturating_sub(1);
            best >= 2 * bullets
        } else {
            !model.is_close_enough(bullets, best)
        };
        let changes = self.changes.unwrap_or(0) + 1;
        self.changes = (is_better && changes < MOST_CHANGES).then_some(changes);
        is_better.then_some(best)
    }

    fn model(&self, bullets: usize, cap: Option<f64>) -> FrameModel {
        let median = |part: &dyn Fn(&FrameSample) -> f64| {
            let with_tick = self.round.iter().filter(|it| it.ticks > 0);
            percentile(&mut with_tick.map(part).collect::<Vec<_>>(), 0.5)
        };
        let columns = BulletCost {
            tick: median(&|it| it.ticking / f64::from(it.ticks)) / bullets as f64,
            sync: median(&|it| it.sync) / bullets as f64,
        };
        let other_work = median(&|it| it.time.work - it.ticking - it.sync).max(0.1);
        let with_waiting = median(&|it| it.time.whole - it.ticking - it.sync).max(other_work);
        let rest = if cap.is_some() { other_work } else { with_waiting };
        FrameModel { columns, heap: self.heap, rest, other_work, cap }
    }
}

#[cfg(test)]
mod tests;
