//! The switches as the user has set them. The panel runs in `PostUpdate`, so it only writes here,
//! and they are applied between that frame's cleanup and the next tick.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    costs::{Costs, Variant},
    keyboard::Hotkeys,
    screen::{BeforeTicks, InputStep, Screen},
};
use crate::{
    bullets::{Mode, Removal, Strategy},
    lab::{self, Experiment, Layout, Scene, measure},
};

/// A switch of layout that takes longer than this goes on in the next frame.
const SWITCHING_TIME: Duration = Duration::from_millis(300);

#[derive(Resource)]
pub(crate) struct Switches {
    pub strategy: Strategy,
    /// Its count may be more than its layout can run.
    pub experiment: Experiment,
    /// While a slider is held, the scene is not rebuilt for each of its values.
    pub dragging: bool,
}

impl Switches {
    /// The name of each setting that is not the title's. The count and the deaths are not switches.
    pub(super) fn changes(&self) -> Vec<String> {
        let Self { experiment, strategy, .. } = *self;
        let scene =
            (experiment.scene != Scene::Cyclone).then(|| experiment.scene.name().to_owned());
        let layout =
            (experiment.layout != Layout::Columns).then(|| experiment.layout.name().to_owned());
        let heap = (!experiment.aged_heap).then(|| "fresh heap".to_owned());
        let rest = Variant::of(None, strategy).changes(&Variant::of(None, default()));
        [scene, layout, heap].into_iter().flatten().chain(rest).collect()
    }

    pub(super) fn reset(&mut self) {
        self.strategy = default();
        self.experiment = match self.experiment.scene {
            Scene::Cyclone => {
                Experiment { layout: Layout::Columns, aged_heap: true, ..self.experiment }
            }
            _ => measure::fitted(Experiment { seed: self.experiment.seed, ..Experiment::TITLE }),
        };
    }
}

pub(super) fn plugin(app: &mut App) {
    let strategy = *app.world().resource::<Strategy>();
    app.insert_resource(Switches { strategy, experiment: default(), dragging: false })
        .add_systems(PreUpdate, flip_switches.in_set(InputStep::Play))
        .add_systems(RunFixedMainLoop, apply.in_set(BeforeTicks))
        .add_systems(OnEnter(Screen::Playing), lab::stop);
}

fn apply(world: &mut World) {
    let Switches { strategy, experiment, dragging } = *world.resource();
    let costs = world.resource::<Costs>();
    let timed = world.get_resource().and_then(|running| costs.missing_swap(running, strategy));
    world.insert_resource(timed.unwrap_or(strategy));
    if world.resource::<State<Screen>>().runs_lab() && !dragging {
        // The count that was asked for is kept, so that it comes back with a layout that holds it.
        let allowed = experiment.within_limits();
        world.resource_mut::<Switches>().experiment.layout = allowed.layout;
        lab::start_gradually(world, allowed, SWITCHING_TIME);
    }
}

fn flip_switches(hotkeys: Hotkeys, screen: Res<State<Screen>>, mut switches: ResMut<Switches>) {
    fn flip<T: PartialEq>(pressed: bool, value: &mut T, usual: T, other: T) {
        if pressed {
            *value = if *value == usual { other } else { usual };
        }
    }
    let [mode, removal, layout] =
        [KeyCode::KeyB, KeyCode::KeyO, KeyCode::KeyH].map(|key| hotkeys.pressed(key));
    flip(mode, &mut switches.strategy.mode, Mode::Buffered, Mode::Immediate);
    flip(removal, &mut switches.strategy.removal, Removal::Ordered, Removal::Swap);
    flip(
        layout && screen.runs_lab(),
        &mut switches.experiment.layout,
        Layout::Columns,
        Layout::Boxed,
    );
}
