//! Sets the cyclone's count by what its first frames cost.

use std::time::Duration;

use bevy::prelude::*;

use super::Switches;
use crate::{
    bullets::{AfterTick, Mode, Strategy, TickCost},
    lab::{
        Experiment, Layout, Scene, Storm,
        measure::{self, FrameCosts, percentile},
    },
    render::Layers,
    units::ms,
};

/// Frames that held a tick.
const FRAMES: usize = 9;
/// A count within this share of the best is kept, since a new one starts the scene again.
const CLOSE_ENOUGH: f64 = 0.2;
/// A machine that is busy at launch seems slower than it is, and heap objects carry so few bullets
/// with ease. So for this long, a lowered count is raised if it proves to be half of the best or less.
const REVIEW: Duration = Duration::from_secs(5);

/// Exists until the count is final.
#[derive(Resource, Default)]
pub(crate) struct Calibration {
    sample: Sample,
    review: Option<Review>,
}

#[derive(Default)]
struct Sample {
    ticks: Vec<f64>,
    /// The milliseconds of this frame's ticks.
    ticking: f64,
    /// For each frame: its sync, and all that was neither that nor a tick.
    frames: Vec<[f64; 2]>,
}

#[derive(Clone, Copy)]
struct Review {
    chosen: (Experiment, Strategy),
    until: Duration,
}

impl Calibration {
    pub(super) fn has_chosen(&self) -> bool {
        self.review.is_some()
    }

    /// Whoever has switched something already is left alone.
    fn is_over(&self, switches: &Switches, now: Duration) -> bool {
        let Switches { experiment, strategy, dragging } = *switches;
        dragging
            || (experiment.scene, experiment.layout, strategy.mode)
                != (Scene::Cyclone, Layout::Columns, Mode::Buffered)
            || self.review.is_some_and(|it| it.chosen != (experiment, strategy) || now > it.until)
    }
}

impl Sample {
    fn costs(mut self, bullets: usize) -> FrameCosts {
        let [sync, rest] = [0, 1].map(|part| {
            percentile(&mut self.frames.iter().map(|it| it[part]).collect::<Vec<_>>(), 0.5)
        });
        FrameCosts { bullets, tick: percentile(&mut self.ticks, 0.5), sync, rest }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_due = |calibration: Option<Res<Calibration>>, storm: Option<Res<Storm>>| {
        calibration.is_some() && storm.is_some_and(|it| it.is_filled())
    };
    app.add_systems(AfterTick, record_tick.run_if(is_due))
        .add_systems(PreUpdate, record_frame.run_if(is_due));
}

fn record_tick(
    mut calibration: ResMut<Calibration>,
    (cost, strategy, switches): (Res<TickCost>, Res<Strategy>, Res<Switches>),
) {
    // A few ticks may be run in another mode, only to be timed.
    if *strategy == switches.strategy {
        calibration.sample.ticks.push(ms(cost.total()));
        calibration.sample.ticking += ms(cost.total());
    }
}

/// At the start of the next, when its time is known.
fn record_frame(
    (mut calibration, mut switches): (ResMut<Calibration>, ResMut<Switches>),
    (layers, time): (Res<Layers>, Res<Time<Real>>),
    mut commands: Commands,
) {
    if calibration.is_over(&switches, time.elapsed()) {
        return commands.remove_resource::<Calibration>();
    }
    let Calibration { sample, review } = &mut *calibration;
    let (stats, bullets) = (layers.stats, switches.experiment.bullets);
    let (sync, ticking) = (ms(stats.sync + stats.upload.time), std::mem::take(&mut sample.ticking));
    // A close view is cheap, and is no reason for more bullets.
    if review.is_some() && stats.instanced + stats.in_density < bullets / 2 {
        *sample = default();
    } else if ticking > 0.0 {
        sample.frames.push([sync, (ms(time.delta()) - sync - ticking).max(0.0)]);
    }
    if sample.frames.len() < FRAMES {
        return;
    }

    let best = std::mem::take(sample).costs(bullets).affordable_bullets();
    let ratio = best as f64 / bullets as f64;
    let is_far = if review.is_some() { ratio >= 2.0 } else { (ratio - 1.0).abs() > CLOSE_ENOUGH };
    if is_far {
        let experiment = Experiment { bullets: best, ..switches.experiment };
        switches.experiment = experiment.with_deaths(measure::affordable_deaths(best));
    }
    if review.is_some() || switches.experiment.bullets < bullets {
        let until = review.map_or(time.elapsed() + REVIEW, |it| it.until);
        *review = Some(Review { chosen: (switches.experiment, switches.strategy), until });
    } else {
        commands.remove_resource::<Calibration>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a count of 1M, which its first frames, on a busy machine, have lowered.
    fn launched_while_busy() -> App {
        let experiment = Experiment { scene: Scene::Cyclone, bullets: 1_000_000, ..default() };
        let mut app = App::new();
        app.insert_resource(Switches { experiment, strategy: default(), dragging: false })
            .init_resource::<Strategy>()
            .init_resource::<Calibration>()
            .init_resource::<Layers>()
            .init_resource::<Time<Real>>()
            .add_systems(
                Update,
                (record_tick, record_frame).chain().run_if(resource_exists::<Calibration>),
            );
        assert_eq!(count_after(&mut app, FRAMES, 60.0, 1.0), 150_000);
        app
    }

    /// Frames of one tick, which takes `ns` for each bullet, and 5 ms of other work.
    fn count_after(app: &mut App, frames: usize, ns: f64, share_in_view: f64) -> usize {
        let count = |app: &App| app.world().resource::<Switches>().experiment.bullets;
        for _ in 0..frames {
            let bullets = count(app) as f64;
            let simulate = Duration::from_nanos((ns * bullets) as u64);
            let world = app.world_mut();
            world.insert_resource(TickCost { simulate, ..default() });
            world.resource_mut::<Layers>().stats.instanced = (share_in_view * bullets) as usize;
            world.resource_mut::<Time<Real>>().advance_by(simulate + Duration::from_millis(5));
            app.update();
        }
        count(app)
    }

    #[test]
    fn a_count_that_was_chosen_on_a_busy_machine_is_raised_once_it_is_quiet() {
        let mut app = launched_while_busy();
        assert_eq!(count_after(&mut app, 2 * FRAMES, 40.0, 1.0), 150_000);
        assert_eq!(count_after(&mut app, 2 * FRAMES, 15.0, 1.0), 600_000);
        assert_eq!(count_after(&mut app, 2 * FRAMES, 60.0, 1.0), 600_000);
    }

    #[test]
    fn it_is_not_raised_for_a_close_view_or_later_or_after_a_switch() {
        let mut app = launched_while_busy();
        assert_eq!(count_after(&mut app, 2 * FRAMES, 15.0, 0.01), 150_000);
        count_after(&mut app, 400, 60.0, 1.0);
        assert_eq!(count_after(&mut app, 2 * FRAMES, 15.0, 1.0), 150_000);

        let mut app = launched_while_busy();
        app.world_mut().resource_mut::<Switches>().experiment.seed += 1;
        assert_eq!(count_after(&mut app, 2 * FRAMES, 15.0, 1.0), 150_000);
    }
}
