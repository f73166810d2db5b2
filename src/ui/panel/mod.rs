//! The egui panel: the two main switches on top, and the depth in tabs.

mod inspect;
mod live;
mod measure;
mod memory;
mod plots;
mod range;
mod scene;
mod switches;
mod tour;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    Screen, Wanted, camera::Zoom, controls::Hotkeys, jobs::Jobs, meter::Meter, overlay,
    preferences::Surface, theme,
};
use crate::{
    bullets::TickClock,
    lab::{LabShip, Range},
    render::{DrawBudget, DrawOptions},
    storage::{DataDir, Settings},
};

const WIDTH: f32 = 356.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Live,
    Scene,
    Measure,
    Memory,
    Inspect,
    Tour,
}

#[derive(Resource)]
pub(super) struct Panel {
    open: bool,
    tab: Tab,
}

impl Panel {
    /// The points that it hides, from the window's left edge.
    pub fn covered_width(&self) -> f32 {
        if self.open { WIDTH } else { 0.0 }
    }
}

/// Shows the panel. After it, egui's available rect is what the panel leaves free.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PanelSet;

/// What the tabs show and change.
#[derive(SystemParam)]
struct Controls<'w> {
    wanted: ResMut<'w, Wanted>,
    options: ResMut<'w, DrawOptions>,
    zoom: ResMut<'w, Zoom>,
    jobs: ResMut<'w, Jobs>,
    clock: ResMut<'w, TickClock>,
    memory: ResMut<'w, memory::MemoryTab>,
    settings: ResMut<'w, Settings>,
    meter: Res<'w, Meter>,
    budget: Res<'w, DrawBudget>,
    data_dir: Res<'w, DataDir>,
    ship: Option<Res<'w, LabShip>>,
}

/// What the tabs remember.
#[derive(Default)]
struct TabState {
    themed: bool,
    measure: measure::MeasureTab,
    inspect: inspect::InspectTab,
    tour: tour::TourTab,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Panel { open: true, tab: Tab::Live })
        .add_plugins((memory::plugin, range::plugin))
        .add_systems(Update, (toggle, make_room.run_if(resource_changed::<Screen>)))
        .add_systems(EguiPrimaryContextPass, show.in_set(PanelSet));
}

/// In a narrow window the field needs the room more. F1, or the end of play, brings the panel back.
fn make_room(
    screen: Res<Screen>,
    surface: Res<Surface>,
    mut panel: ResMut<Panel>,
    mut put_away: Local<bool>,
) {
    let field_width = surface.size.x - WIDTH - overlay::SIZE.x;
    if *screen != Screen::Playing {
        panel.open |= std::mem::take(&mut *put_away);
    } else if field_width < 0.6 * surface.size.y && !*put_away {
        *put_away = std::mem::take(&mut panel.open);
    }
}

fn toggle(hotkeys: Hotkeys, mut panel: ResMut<Panel>) {
    panel.open ^= hotkeys.pressed(KeyCode::F1);
}

fn show(
    mut contexts: EguiContexts,
    (mut panel, screen): (ResMut<Panel>, Res<Screen>),
    mut controls: Controls,
    mut range: Option<ResMut<Range>>,
    mut state: Local<TabState>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !std::mem::replace(&mut state.themed, true) {
        theme::apply(context);
    }
    controls.wanted.dragging = false;
    if !panel.open {
        return;
    }
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(10);
    egui::SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame).show(
        context,
        |ui| {
            switches::mode(ui, &mut controls);
            if screen.runs_lab() {
                switches::layout(ui, &mut controls);
                tab_bar(ui, &mut panel.tab);
            }
            egui::ScrollArea::vertical().id_salt(panel.tab as u8).auto_shrink(false).show(
                ui,
                |ui| match panel.tab {
                    _ if !screen.runs_lab() => {
                        if let Some(range) = &mut range {
                            range::show(ui, range, &mut controls);
                        }
                        live::costs(ui, &mut controls);
                        live::display(ui, &mut controls);
                    }
                    Tab::Live => live::show(ui, &mut controls),
                    Tab::Scene => scene::show(ui, &mut controls),
                    Tab::Measure => state.measure.show(ui, &mut controls),
                    Tab::Memory => memory::show(ui, &mut controls),
                    Tab::Inspect => state.inspect.show(ui, &mut controls),
                    Tab::Tour => state.tour.show(ui, &mut controls),
                },
            );
        },
    );
}

fn tab_bar(ui: &mut egui::Ui, current: &mut Tab) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for tab in [Tab::Live, Tab::Scene, Tab::Measure, Tab::Memory, Tab::Inspect, Tab::Tour] {
            ui.selectable_value(current, tab, format!("{tab:?}"));
        }
    });
    ui.separator();
}
