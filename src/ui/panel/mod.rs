//! The egui panel: the two main switches on top, and the depth in tabs.

mod controls;
mod inspect;
mod live;
mod measure;
mod memory;
mod plots;
mod scene;
mod switches;
mod tour;
mod viewer;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use self::controls::Controls;
use super::{
    Screen,
    keyboard::Hotkeys,
    surface::{OVERLAY, PanelInset, PanelSet, Surface},
    theme,
};
use crate::lab::Viewer;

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
struct Panel {
    open: bool,
    /// Closed for a run, and not by the user.
    put_away: bool,
    tab: Tab,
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
    app.insert_resource(Panel { open: true, put_away: false, tab: Tab::Live })
        .add_plugins((memory::plugin, viewer::plugin))
        // Not on entering the state: at launch, that is before the window has been measured.
        .add_systems(
            Update,
            (make_room.run_if(state_changed::<Screen>.and(in_state(Screen::Playing))), toggle)
                .chain(),
        )
        .add_systems(OnExit(Screen::Playing), bring_back)
        .add_systems(EguiPrimaryContextPass, show.in_set(PanelSet));
}

/// In a narrow window the field needs the room more. F1, or the end of play, brings the panel back.
fn make_room(surface: Res<Surface>, mut panel: ResMut<Panel>) {
    if surface.size.x - WIDTH - OVERLAY.x < 0.6 * surface.size.y {
        panel.put_away = std::mem::take(&mut panel.open);
    }
}

fn bring_back(mut panel: ResMut<Panel>) {
    panel.open |= std::mem::take(&mut panel.put_away);
}

fn toggle(hotkeys: Hotkeys, mut panel: ResMut<Panel>, mut inset: ResMut<PanelInset>) {
    panel.open ^= hotkeys.pressed(KeyCode::F1);
    inset.set_if_neq(PanelInset(if panel.open { WIDTH } else { 0.0 }));
}

fn show(
    mut contexts: EguiContexts,
    (mut panel, screen): (ResMut<Panel>, Res<State<Screen>>),
    mut controls: Controls,
    mut viewer: Option<ResMut<Viewer>>,
    mut state: Local<TabState>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !std::mem::replace(&mut state.themed, true) {
        theme::apply(context);
    }
    controls.switches.dragging = false;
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
                        if let Some(viewer) = &mut viewer {
                            viewer::show(ui, viewer, &mut controls);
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
