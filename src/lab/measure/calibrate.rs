//! Chooses the count at launch, so that the toggle shows on this machine and the window stays alive.

use super::{Progress, Trial};
use crate::{
    bullets::{Mode, Strategy, TickCost, run_one_tick},
    lab::Experiment,
    units,
};

/// The cost to aim for in an immediate, ordered tick. It is well over a tick's 17 ms, so each frame
/// runs its full four and the frame rate falls to about eight, however fast the GPU is.
const TARGET_MS: f64 = 30.0;
const PROBE_BULLETS: usize = 60_000;

pub(crate) fn starting_count() -> usize {
    let strategy = Strategy { mode: Mode::Immediate, threads: 1, ..Strategy::default() };
    let scale = |bullets: usize| {
        let trial = Trial::new(Experiment { bullets, ..Experiment::default() }, strategy);
        let Ok(mut app) = trial.aged(60, &Progress::default()) else { return bullets };
        let mut tick = |_| {
            run_one_tick(app.world_mut());
            units::ms(app.world().resource::<TickCost>().total())
        };
        // The fastest, because a disturbed tick would make the count too small to show anything.
        let measured = [(); 6].map(&mut tick).into_iter().fold(f64::INFINITY, f64::min);
        // The cost is quadratic: more bullets die, and each shifts more rows.
        ((bullets as f64 * (TARGET_MS / measured).sqrt()) as usize).clamp(10_000, most())
    };
    // Twice, because the larger table may no longer fit in the cache that the probe did.
    scale(scale(PROBE_BULLETS)) / 5_000 * 5_000
}

/// The count whose immediate ticks stay clear of the shift budget.
fn most() -> usize {
    let churn = f64::from(Experiment::default().churn) / 100.0;
    (0.8 * Strategy::SHIFT_BUDGET as f64 * 2.0 / churn).sqrt() as usize
}
