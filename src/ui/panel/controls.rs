//! What the tabs show and change.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    bullets::TickClock,
    lab::{LabShip, memory::MemoryView},
    render::{DrawBudget, DrawOptions},
    storage::{DataDir, Settings},
    ui::{
        Screen, Switches, jobs::Jobs, meter::Meter, pacing::Pace, screen::PauseReasons, zoom::Zoom,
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
    pub meter: Res<'w, Meter>,
    pub pace: Res<'w, Pace>,
    pub screen: Res<'w, State<Screen>>,
    pub budget: Res<'w, DrawBudget>,
    pub data_dir: Res<'w, DataDir>,
    pub ship: Option<Res<'w, LabShip>>,
}

#[derive(Resource, Default)]
pub(super) struct MemoryTab {
    pub view: Option<MemoryView>,
    /// Tracing walks every bullet, so it is done only while someone is looking.
    pub watched: bool,
}
