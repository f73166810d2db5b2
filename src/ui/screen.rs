//! Which screen is shown, and whether and why it is paused.

use bevy::prelude::*;

use crate::{bullets::TickClock, lab::LayoutSwitch};

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[states(scoped_entities)]
pub(crate) enum Screen {
    /// The title screen: the lab's storm, with the logo over it.
    Title,
    Lab,
    /// `pattern view`.
    Viewer,
    Playing,
}

impl Screen {
    pub(super) fn runs_lab(self) -> bool {
        matches!(self, Self::Title | Self::Lab)
    }
}

/// Whether a run is paused. It follows `PauseReasons`.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playing)]
pub(super) enum Play {
    #[default]
    Running,
    Paused,
}

/// Why the game is paused. Each part of the UI sets its own field, and ticks stop while any is set.
#[derive(Resource, Default)]
pub(super) struct PauseReasons {
    pub menu: bool,
    /// A replay or the pattern viewer is held still, with no menu in the way.
    pub held: bool,
    pub measuring: bool,
    /// The window is minimised or covered.
    pub hidden: bool,
}

impl PauseReasons {
    pub fn any(&self) -> bool {
        self.menu || self.held || self.measuring || self.hidden
    }
}

/// The order of the UI's work in `PreUpdate`. State transitions follow it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputStep {
    /// The ship, the switches and a replay's controls read their keys.
    Play,
    Menu,
    /// What the earlier steps asked for becomes the next state.
    Decide,
}

/// Between the state transitions and the frame's ticks, where the simulation may be changed.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BeforeTicks;

pub(super) fn plugin(app: &mut App) {
    let steps = (InputStep::Play, InputStep::Menu, InputStep::Decide).chain();
    app.add_sub_state::<Play>()
        .init_resource::<PauseReasons>()
        .configure_sets(PreUpdate, steps.after(bevy::input::InputSystem))
        .configure_sets(
            RunFixedMainLoop,
            BeforeTicks.in_set(RunFixedMainLoopSystem::BeforeFixedMainLoop),
        )
        .add_systems(PreUpdate, follow_reasons.in_set(InputStep::Decide))
        .add_systems(
            RunFixedMainLoop,
            hold_clock.after(BeforeTicks).before(RunFixedMainLoopSystem::FixedMainLoop),
        );
}

fn follow_reasons(reasons: Res<PauseReasons>, mut next: ResMut<NextState<Play>>) {
    next.set(if reasons.any() { Play::Paused } else { Play::Running });
}

/// Pauses the clock, and for one frame longer, since that frame's time may include a long sleep.
fn hold_clock(
    reasons: Res<PauseReasons>,
    switch: Option<Res<LayoutSwitch>>,
    mut clock: ResMut<TickClock>,
    mut was_paused: Local<bool>,
) {
    let is_paused = reasons.any() || switch.is_some();
    clock.set_paused(std::mem::replace(&mut *was_paused, is_paused) || is_paused);
}
