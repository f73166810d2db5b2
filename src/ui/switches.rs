//! The switches as the user has set them. The panel runs in `PostUpdate`, so it only writes here,
//! and they are applied between that frame's cleanup and the next tick.

use bevy::prelude::*;

use super::{
    costs::Costs,
    keyboard::Hotkeys,
    screen::{BeforeTicks, InputStep, Screen},
};
use crate::{
    bullets::{Mode, Removal, Strategy},
    lab::{self, Experiment, Layout},
};

#[derive(Resource)]
pub(crate) struct Switches {
    pub strategy: Strategy,
    pub experiment: Experiment,
    /// While a slider is held, the scene is not rebuilt for each of its values.
    pub dragging: bool,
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
        let experiment = experiment.within_limits();
        world.resource_mut::<Switches>().experiment = experiment;
        if world.get_resource() != Some(&experiment) {
            lab::start(world, experiment);
        }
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
