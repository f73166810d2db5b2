//! What the tabs show and change.

use std::sync::LazyLock;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    bullets::TickClock,
    game::Content,
    lab::{
        Access, Experiment, LabShip, Layout, RivalTotals, TickRecorder, measure::Machine,
        memory::MemoryView,
    },
    render::{DrawBudget, DrawOptions},
    storage::{DataDir, Settings},
    ui::{
        Calibration, Screen, Start, Switches,
        costs::{Costs, Variant},
        jobs::Jobs,
        meter::Meter,
        pacing::Pace,
        screen::PauseReasons,
        zoom::Zoom,
    },
};

#[derive(SystemParam)]
pub(super) struct Controls<'w> {
    pub switches: ResMut<'w, Switches>,
    pub options: ResMut<'w, DrawOptions>,
    pub zoom: ResMut<'w, Zoom>,
    pub jobs: ResMut<'w, Jobs>,
    pub clock: ResMut<'w, TickClock>,
    pub pause: ResMut<'w, PauseReasons>,
    pub memory: ResMut<'w, MemoryTab>,
    pub settings: ResMut<'w, Settings>,
    pub recorder: ResMut<'w, TickRecorder>,
    pub starts: EventWriter<'w, Start>,
    pub content: Res<'w, Content>,
    pub costs: Res<'w, Costs>,
    pub rivals: Res<'w, RivalTotals>,
    pub machine: Res<'w, ThisMachine>,
    pub calibration: Option<Res<'w, Calibration>>,
    pub meter: Res<'w, Meter>,
    pub pace: Res<'w, Pace>,
    pub screen: Res<'w, State<Screen>>,
    pub budget: Res<'w, DrawBudget>,
    pub data_dir: Res<'w, DataDir>,
    pub ship: Option<Res<'w, LabShip>>,
}

/// It is asked about only when a plot needs it.
#[derive(Resource, Deref)]
pub(super) struct ThisMachine(pub LazyLock<Machine>);

#[derive(Resource, Default)]
pub(super) struct MemoryTab {
    pub view: Option<MemoryView>,
    /// Tracing walks every bullet, so it is done only while someone is looking.
    pub watched: bool,
    /// For the cache view: what the first bullets touch. It is traced again when this is `None`.
    pub first_bullets: Option<(Layout, Vec<Vec<Access>>)>,
    pub wants_first_bullets: bool,
}

impl Controls<'_> {
    /// What would run on this layout, with the other switches as they are.
    pub fn variant_on(&self, layout: Layout) -> Variant {
        Variant::of(
            Some(&Experiment { layout, ..self.switches.experiment }),
            self.switches.strategy,
        )
    }
}
