//! Predicts the frame rate at any count from what was measured at one, and picks the title's count.

use crate::bullets::{MOST_TICKS_PER_FRAME, TICKS_PER_SECOND};

const TICK_MS: f64 = 1e3 / TICKS_PER_SECOND as f64;
pub(super) const LEAST_COUNT: usize = 100_000;
const COUNT_STEP: usize = 50_000;
/// A little over 30 FPS.
const LONGEST_FRAME_MS: f64 = 31.0;
/// Where drawing alone is nearly that slow, the bullets may make a frame this many times as long.
const FRAME_OVER_REST: f64 = 1.4;
/// A count is easy if its ticks and sync take at most this share of all time, and if it holds any
/// cap with some room to spare.
const EASY_SHARE: f64 = 0.5;
/// Heap objects should make frames this many times as long, which leaves a wide margin over two.
const WANTED_RATIO: f64 = 4.0;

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

    /// How many times as long heap objects make a frame, at least.
    fn ratio(&self, bullets: usize) -> f64 {
        // The sweep that was timed reads each object once, and so does sync, which then draws it.
        let heap = BulletCost { sync: self.heap.sync.max(self.columns.sync), ..self.heap };
        self.frame_ms(heap, bullets).max(self.cap.unwrap_or(0.0)) / self.columns_ms(bullets)
    }

    fn is_smooth(&self, bullets: usize, longest_ms: f64) -> bool {
        let least = self.cap.unwrap_or(0.0).max(self.rest * FRAME_OVER_REST);
        self.columns_ms(bullets) <= longest_ms.max(least)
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
        let counts = (LEAST_COUNT..=most).step_by(COUNT_STEP);
        let smooth = counts.take_while(|&count| self.is_smooth(count, LONGEST_FRAME_MS));
        let easy = smooth.clone().take_while(|&count| self.is_easy(count)).last();
        let worth = |&count: &usize| self.ratio(count).min(WANTED_RATIO);
        let candidates = smooth.filter(|&count| Some(count) >= easy);
        candidates
            .reduce(|best, count| if worth(&count) > worth(&best) { count } else { best })
            .unwrap_or(LEAST_COUNT)
    }

    /// Whether `bullets` is so near the `best` count that it is not worth starting the scene again.
    pub fn is_close_enough(&self, bullets: usize, best: usize) -> bool {
        let ratio = bullets as f64 / best as f64;
        let is_smooth = bullets <= best || self.is_smooth(bullets, 1e3 / 30.0);
        (0.85..1.25).contains(&ratio)
            && is_smooth
            && (self.holds_cap(bullets) || !self.holds_cap(best))
    }
}
