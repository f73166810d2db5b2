//! Predicts the frame rate at any count from what was measured at one, and picks the title's count.

use crate::bullets::{MOST_TICKS_PER_FRAME, TICKS_PER_SECOND};

const TICK_MS: f64 = 1e3 / TICKS_PER_SECOND as f64;
pub(super) const LEAST_COUNT: usize = 100_000;
const COUNT_STEP: usize = 50_000;
/// A little over 30 FPS.
const LONGEST_FRAME_MS: f64 = 31.0;
/// Where drawing is too slow for 30 FPS and a clear switch, the switch comes first. The bullets may
/// then make a frame up to the larger of these multiples of its length without them. Where that would
/// slow the storm, by owing more ticks than a frame may run, they get only the smaller.
const FRAME_OVER_REST: [f64; 2] = [1.4, 2.2];
/// A count is easy if its ticks and sync take at most this share of all time, and if it holds any
/// cap with some room to spare.
const EASY_SHARE: f64 = 0.5;
/// Heap objects should make frames this many times as long, which leaves a wide margin over two.
const WANTED_RATIO: f64 = 4.0;
/// A count that keeps 30 FPS will do if it gives the first of these. Otherwise the second is sought.
const LEAST_RATIO: f64 = 2.0;
const RATIO_BELOW_30_FPS: f64 = 2.6;

/// The milliseconds that one bullet takes in some layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BulletCost {
    pub tick: f64,
    /// In a frame that held a tick.
    pub sync: f64,
}

/// What was measured on this machine, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameModel {
    pub columns: BulletCost,
    pub heap: BulletCost,
    /// All that a frame needs besides ticks and sync. Waiting for a cap is not in it.
    pub rest: f64,
    /// The part of `rest` that is not waiting for the adapter.
    pub other_work: f64,
    /// The least that a frame takes, under a cap.
    pub cap: Option<f64>,
}

impl FrameModel {
    /// The mean frame, if the processor never waits.
    fn frame_ms(&self, cost: BulletCost, bullets: usize) -> f64 {
        let (tick, sync) = (cost.tick * bullets as f64, cost.sync * bullets as f64);
        if self.rest + tick + sync < TICK_MS {
            // Some frames have no tick, and so no sync.
            return self.rest / (1.0 - (tick + sync) / TICK_MS);
        }
        // A longer frame owes more ticks, up to the most that one may run.
        let catching_up = (self.rest + sync) / (1.0 - tick / TICK_MS).max(1e-6);
        catching_up.min(self.rest + sync + tick * MOST_TICKS_PER_FRAME as f64)
    }

    /// At worst: under a cap, a frame that misses the display waits for its next turn.
    fn columns_ms(&self, bullets: usize) -> f64 {
        let Some(cap) = self.cap else { return self.frame_ms(self.columns, bullets) };
        let ticks = (cap / TICK_MS).round().max(1.0);
        let longest = self.rest + (ticks * self.columns.tick + self.columns.sync) * bullets as f64;
        if longest <= cap {
            return cap;
        }
        let frames_per_tick = 1.0 + ((TICK_MS - longest) / cap).floor().max(0.0);
        self.frame_ms(self.columns, bullets).max(TICK_MS / frames_per_tick).max(cap)
    }

    /// How many times as long heap objects make a frame.
    fn ratio(&self, bullets: usize) -> f64 {
        // Sync fetches each object, as the sweep that was timed does, and then draws it like a row.
        let heap = BulletCost { sync: self.heap.sync + self.columns.sync, ..self.heap };
        // The adapter draws one frame while the next is made, so longer work would hide that wait.
        Self { rest: self.other_work, ..*self }.frame_ms(heap, bullets).max(self.cap.unwrap_or(0.0))
            / self.columns_ms(bullets)
    }

    fn is_within(&self, bullets: usize, longest_ms: f64) -> bool {
        self.columns_ms(bullets) <= longest_ms.max(self.cap.unwrap_or(0.0))
    }

    fn is_easy(&self, bullets: usize) -> bool {
        let busy = (self.columns.tick + self.columns.sync) * bullets as f64 / TICK_MS;
        busy <= EASY_SHARE && self.holds_cap(bullets + bullets / 8)
    }

    fn holds_cap(&self, bullets: usize) -> bool {
        self.cap.is_none_or(|cap| self.columns_ms(bullets) <= cap)
    }

    /// The largest count that is easy for the columns. If heap objects would not be slow enough
    /// there, it is raised until they are, for as long as the columns keep 30 FPS.
    pub fn best_count(&self, most: usize) -> usize {
        let smooth = self.first_with_ratio(WANTED_RATIO, LONGEST_FRAME_MS, most);
        if self.ratio(smooth) >= LEAST_RATIO {
            return smooth;
        }
        let [least, longest] = FRAME_OVER_REST.map(|multiple| self.rest * multiple);
        let longest = (TICK_MS * MOST_TICKS_PER_FRAME as f64).clamp(least, longest);
        smooth.max(self.first_with_ratio(RATIO_BELOW_30_FPS, longest, most))
    }

    /// It starts from the largest easy count. If no count gives `ratio`, it takes the nearest.
    fn first_with_ratio(&self, ratio: f64, longest_ms: f64, most: usize) -> usize {
        let counts = (LEAST_COUNT..=most).step_by(COUNT_STEP);
        let allowed = counts.take_while(|&count| self.is_within(count, longest_ms));
        let is_easy =
            |&count: &usize| self.is_easy(count) && self.is_within(count, LONGEST_FRAME_MS);
        let easy = allowed.clone().take_while(is_easy).last();
        let worth = |count: usize| self.ratio(count).min(ratio);
        let better = |best, count| if worth(count) > worth(best) { count } else { best };
        allowed.filter(|&count| Some(count) >= easy).reduce(better).unwrap_or(LEAST_COUNT)
    }

    /// Whether `bullets` is so near the `best` count that it is not worth starting the scene again.
    pub fn is_close_enough(&self, bullets: usize, best: usize) -> bool {
        let is_smooth = |count| self.is_within(count, 1e3 / 30.0);
        (0.85..1.25).contains(&(bullets as f64 / best as f64))
            && (is_smooth(bullets) || !is_smooth(best))
            && (self.holds_cap(bullets) || !self.holds_cap(best))
    }
}
