//! Sets the cyclone's count by what its first frames cost.

use bevy::prelude::*;

use super::{Switches, frame_load::FrameLoad, pacing::Pace};
use crate::{
    bullets::{AfterTick, Mode, Removal, Strategy, TickClock, TickCost},
    lab::{
        Experiment, Layout, Scene, Storm,
        measure::{self, CountChooser, FrameSample},
    },
    render::Layers,
    units::ms,
};

/// Exists until the count is final. Making one times heap objects, the first time.
#[derive(Resource, Default)]
pub(crate) struct Calibration {
    chooser: CountChooser,
    /// The frame that is running.
    frame: FrameSample,
    /// The switches as it last left them.
    expected: Option<(Experiment, Strategy)>,
}

impl Calibration {
    pub(super) fn has_chosen(&self) -> bool {
        self.chooser.has_chosen()
    }

    /// Whoever has switched something already is left alone.
    fn is_over(&self, switches: &Switches) -> bool {
        let Switches { experiment, strategy, dragging } = *switches;
        dragging
            || self.chooser.is_finished()
            || (experiment.scene, experiment.layout, strategy.mode, strategy.removal)
                != (Scene::Cyclone, Layout::Columns, Mode::Buffered, Removal::Ordered)
            || self.expected.is_some_and(|it| it != (experiment, strategy))
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_due = resource_exists::<Calibration>.and(resource_exists::<Storm>);
    app.add_systems(AfterTick, record_tick.run_if(is_due.clone()))
        .add_systems(PreUpdate, (begin_on_return, record_frame.run_if(is_due)).chain());
}

/// The cyclone comes back from another scene with a count that was not chosen for this machine.
fn begin_on_return(
    switches: Res<Switches>,
    mut last: Local<Option<Scene>>,
    mut commands: Commands,
) {
    let scene = switches.experiment.scene;
    if last.replace(scene).is_some_and(|last| last != scene) && scene == Scene::Cyclone {
        commands.insert_resource(Calibration::default());
    }
}

fn record_tick(mut calibration: ResMut<Calibration>, cost: Res<TickCost>) {
    calibration.frame.ticks += 1;
    calibration.frame.ticking += ms(cost.total());
}

/// At the start of the next, when its time is known.
fn record_frame(
    mut calibration: ResMut<Calibration>,
    mut switches: ResMut<Switches>,
    load: Res<FrameLoad>,
    layers: Res<Layers>,
    storm: Res<Storm>,
    strategy: Res<Strategy>,
    clock: Res<TickClock>,
    pace: Res<Pace>,
    mut commands: Commands,
) {
    if calibration.is_over(&switches) {
        return commands.remove_resource::<Calibration>();
    }
    let (stats, experiment) = (layers.stats, switches.experiment);
    let sync = ms(stats.sync + stats.upload.time);
    let frame = FrameSample { time: load.last, sync, ..std::mem::take(&mut calibration.frame) };
    // A close view is cheap, and is no reason for more bullets.
    let is_all_in_view = stats.instanced + stats.in_density >= experiment.bullets / 2;
    // A few ticks may be run in another mode, only to be timed.
    let is_ordinary = storm.is_filled()
        && !clock.is_paused()
        && *strategy == switches.strategy
        && (is_all_in_view && *pace != Pace::Background || !calibration.has_chosen());
    if is_ordinary
        && let Some(bullets) =
            calibration.chooser.record(frame, experiment.bullets, load.cap.frame_ms())
    {
        let deaths = measure::affordable_deaths(bullets);
        switches.experiment = Experiment { bullets, ..experiment }.with_deaths(deaths);
    }
    calibration.expected = Some((switches.experiment, switches.strategy));
}
