//! Chooses the launch's two numbers, so that both switches show on this machine.
//!
//! The count is as large as the columns carry with ease, which heap objects then cannot. The deaths
//! in a tick are as many as leave immediate mode slow but alive.

use super::{Machine, loops};
use crate::{
    bullets::{Strategy, TICKS_PER_SECOND},
    lab::{Experiment, Layout, Scene},
};

/// The shifting to aim for in an immediate, ordered tick. It is over twice a tick's 17 ms, so each
/// frame runs its full four, however fast the GPU is, and even if the probe ran at half speed.
const SHIFTING_MS: f64 = 42.0;
/// A cyclone starts with this many, and its first frames then decide.
const FIRST_COUNT: usize = 1_000_000;
const LEAST_COUNT: usize = 100_000;
const COUNT_STEP: usize = 50_000;
/// What heap objects take for each bullet while the switch is being made.
const SWITCH_BYTES: u64 = 250;
/// A frame may take this long, or where the adapter is slower than that, this multiple of its time.
const FRAME_MS: f64 = 44.0;
const FRAME_OVER_ADAPTER: f64 = 1.4;
/// The share of all time that ticks and sync may take.
const MOST_BUSY: f64 = 0.55;

/// The deaths that an immediate, ordered tick of `bullets` can afford. Each shifts half of the rows.
pub(crate) fn affordable_deaths(bullets: usize) -> f64 {
    let timed = bullets.clamp(1_000, FIRST_COUNT);
    let each_ms = loops::shift_ms(timed, 7) / 2.0 * bullets as f64 / timed as f64;
    // Half, since the deaths vary, and no tick may reach the budget.
    let within_budget = Strategy::SHIFT_BUDGET as f64 / bullets as f64;
    (SHIFTING_MS / each_ms).min(within_budget).min(bullets as f64 / 200.0).round().max(1.0)
}

/// `experiment`, with the count and the deaths that suit its scene and this machine.
pub(crate) fn fitted(experiment: Experiment) -> Experiment {
    let with_count = |bullets: usize| Experiment { bullets, ..experiment }.within_limits();
    if experiment.scene == Scene::Cyclone {
        let experiment = with_count(FIRST_COUNT.min(most_bullets()));
        return experiment.with_deaths(affordable_deaths(experiment.bullets));
    }
    // These need their usual churn to look right. The cost of that is quadratic in the count.
    const PROBE: Experiment = Experiment { bullets: 100_000, ..Experiment::USUAL };
    let most = (Strategy::SHIFT_BUDGET as f64 / PROBE.deaths() / PROBE.bullets as f64).sqrt();
    let scale = (SHIFTING_MS / loops::shift_ms(PROBE.bullets / 2, 15) / PROBE.deaths()).sqrt();
    let bullets = (PROBE.bullets as f64 * scale.clamp(0.1, most)) as usize / 5_000 * 5_000;
    Experiment { churn: PROBE.churn, ..with_count(bullets) }
}

fn most_bullets() -> usize {
    let fits = Machine::free_bytes().map_or(usize::MAX, |free| (free / 2 / SWITCH_BYTES) as usize);
    (fits / COUNT_STEP * COUNT_STEP).clamp(LEAST_COUNT, Layout::Boxed.live_limit().0)
}

/// What some real frames cost, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameCosts {
    pub bullets: usize,
    pub tick: f64,
    /// In a frame that held a tick.
    pub sync: f64,
    /// All of a frame that is neither.
    pub rest: f64,
}

impl FrameCosts {
    /// The largest count that would leave the frame rate good.
    pub fn affordable_bullets(&self) -> usize {
        let per_ms = f64::from(TICKS_PER_SECOND) / 1e3;
        let is_affordable = |&bullets: &usize| {
            let scale = bullets as f64 / self.bullets as f64;
            let (ticking, sync) = (self.tick * scale * per_ms, self.sync * scale);
            let frame = (self.rest + sync) / (1.0 - ticking).max(1e-3);
            frame <= FRAME_MS.max(self.rest * FRAME_OVER_ADAPTER)
                && ticking + sync * per_ms.min(1.0 / frame) <= MOST_BUSY
        };
        let counts = (LEAST_COUNT..=most_bullets()).step_by(COUNT_STEP);
        counts.take_while(is_affordable).last().unwrap_or(LEAST_COUNT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_follows_the_frames_that_were_measured() {
        let count = |tick, sync, rest| {
            FrameCosts { bullets: 1_000_000, tick, sync, rest }.affordable_bullets()
        };
        let expected = [
            // 55% of the time; a frame of 44 ms; 1.4 times a slow adapter's frame; the least.
            (count(6.0, 6.0, 1.0), 750_000),
            (count(5.0, 10.0, 32.0), 500_000),
            (count(10.0, 10.0, 100.0), 400_000),
            (count(900.0, 900.0, 30.0), 100_000),
        ];
        expected
            .into_iter()
            .for_each(|(found, right)| assert_eq!(found, right.min(most_bullets())));
    }

    #[test]
    fn immediate_mode_is_given_half_of_its_budget_at_most() {
        for scene in [Scene::Cyclone, Scene::Storm] {
            let experiment = fitted(Experiment { scene, ..Experiment::USUAL });
            let shifted = experiment.deaths() * experiment.bullets as f64 / 2.0;
            assert!(
                shifted > 0.0 && shifted < 0.52 * Strategy::SHIFT_BUDGET as f64,
                "{experiment:?}"
            );
        }
    }
}
