//! Sets the cyclone's count by what its first frames cost.

use bevy::prelude::*;

use super::Switches;
use crate::{
    bullets::{AfterTick, Mode, TickCost},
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

/// Exists until the count has been chosen.
#[derive(Resource, Default)]
pub(crate) struct Calibration {
    ticks: Vec<f64>,
    /// The milliseconds of this frame's ticks.
    ticking: f64,
    /// For each frame: its sync, and all that was neither that nor a tick.
    frames: Vec<[f64; 2]>,
}

pub(super) fn plugin(app: &mut App) {
    let is_due = |calibration: Option<Res<Calibration>>, storm: Option<Res<Storm>>| {
        calibration.is_some() && storm.is_some_and(|it| it.is_filled())
    };
    app.add_systems(AfterTick, record_tick.run_if(is_due))
        .add_systems(PreUpdate, record_frame.run_if(is_due));
}

fn record_tick(mut calibration: ResMut<Calibration>, cost: Res<TickCost>) {
    calibration.ticks.push(ms(cost.total()));
    calibration.ticking += ms(cost.total());
}

/// At the start of the next, when its time is known.
fn record_frame(
    (mut calibration, mut switches): (ResMut<Calibration>, ResMut<Switches>),
    (layers, time): (Res<Layers>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let (sync, ticking) = (
        ms(layers.stats.sync + layers.stats.upload.time),
        std::mem::take(&mut calibration.ticking),
    );
    if ticking > 0.0 {
        calibration.frames.push([sync, (ms(time.delta()) - sync - ticking).max(0.0)]);
    }
    let Experiment { scene, layout, bullets, .. } = switches.experiment;
    // Whoever has switched something already is left alone.
    if (scene, layout, switches.strategy.mode) != (Scene::Cyclone, Layout::Columns, Mode::Buffered)
        || switches.dragging
    {
        commands.remove_resource::<Calibration>();
    } else if calibration.frames.len() >= FRAMES {
        commands.remove_resource::<Calibration>();
        let [sync, rest] = [0, 1].map(|part| {
            percentile(&mut calibration.frames.iter().map(|it| it[part]).collect::<Vec<_>>(), 0.5)
        });
        let tick = percentile(&mut calibration.ticks, 0.5);
        let best = FrameCosts { bullets, tick, sync, rest }.affordable_bullets();
        if (best as f64 / bullets as f64 - 1.0).abs() > CLOSE_ENOUGH {
            let experiment = Experiment { bullets: best, ..switches.experiment };
            switches.experiment = experiment.with_deaths(measure::affordable_deaths(best));
        }
    }
}
