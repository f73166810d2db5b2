//! The egui panel: the two main switches on top, and the depth in tabs.

mod cache_view;
mod controls;
mod costs;
mod effects;
mod export;
mod inspect;
mod live;
mod measure;
mod memory;
mod plots;
mod scene;
mod slide;
mod strip;
mod switches;
mod tables;
mod tour;
mod tour_steps;
mod viewer;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use self::controls::{Controls, ThisMachine};
pub(crate) use self::tour_steps::TOUR_STEPS;
use super::{
    Screen,
    keyboard::Hotkeys,
    lessons::LessonInPlay,
    surface::{LessonShown, OVERLAY, PanelInset, PanelSet, Surface},
};
use crate::lab::{Viewer, effects::Effect, measure::Machine};
use crate::storage::Settings;

const WIDTH: f32 = 356.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Live,
    Costs,
    Scene,
    Memory,
    Inspect,
    Tour,
    Experiments,
    Cache,
    Measure,
}

/// What the command line asks the lab to open on.
#[derive(Resource, Clone, Copy)]
pub(crate) enum Lesson {
    Effect(Effect),
    /// Counting from 0.
    TourStep(usize),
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
    has_begun: bool,
    measure: measure::MeasureTab,
    inspect: inspect::InspectTab,
    tour: tour::TourTab,
    effects: effects::EffectsTab,
    cache: cache_view::CacheTab,
    strip: strip::Strip,
}

pub(super) fn plugin(app: &mut App) {
    let open = app.world().resource::<Settings>().show_panel;
    app.insert_resource(Panel { open, put_away: false, tab: Tab::Live })
        .insert_resource(ThisMachine(std::sync::LazyLock::new(Machine::detect)))
        .add_plugins((memory::plugin, tables::plugin, viewer::plugin))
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

/// Only what the user does is remembered.
fn toggle(
    mut settings: ParamSet<(Hotkeys, ResMut<Settings>)>,
    mut panel: ResMut<Panel>,
    mut inset: ResMut<PanelInset>,
) {
    if settings.p0().pressed(KeyCode::F1) {
        (panel.open, panel.put_away) = (!panel.open, false);
        settings.p1().show_panel = panel.open;
    }
    inset.set_if_neq(PanelInset(if panel.open { WIDTH } else { 0.0 }));
}

fn show(
    mut contexts: EguiContexts,
    (mut panel, screen): (ResMut<Panel>, Res<State<Screen>>),
    mut controls: Controls,
    (mut viewer, usage, in_play): (
        Option<ResMut<Viewer>>,
        Res<tables::TableUse>,
        Res<LessonInPlay>,
    ),
    (lesson, mut is_lesson_shown): (Option<Res<Lesson>>, ResMut<LessonShown>),
    mut state: Local<TabState>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !std::mem::replace(&mut state.has_begun, true) {
        match lesson.as_deref() {
            Some(&Lesson::Effect(effect)) => {
                (panel.tab, state.effects.chosen) = (Tab::Experiments, effect)
            }
            Some(&Lesson::TourStep(step)) => {
                (panel.tab, state.tour.wanted) = (Tab::Tour, Some(step))
            }
            None => {}
        }
    }
    controls.switches.dragging = false;
    if panel.tab != Tab::Tour || !screen.runs_lab() {
        state.tour.leave(&mut controls);
    }
    if let Some(effect) = in_play.0 {
        state.effects.chosen = effect;
        is_lesson_shown.0 = state.show_lesson(context, Tab::Experiments, &mut controls);
        return;
    }
    if panel.open {
        let frame = egui::Frame::new().inner_margin(10);
        let side = egui::SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame);
        side.show(context, |ui| {
            switches::mode(ui, &mut controls);
            if screen.runs_lab() {
                switches::layout(ui, &mut controls);
                tab_bar(ui, &mut panel.tab);
            }
            let area = egui::ScrollArea::vertical().id_salt(panel.tab as u8).auto_shrink(false);
            area.show(ui, |ui| {
                if screen.runs_lab() {
                    return state.show(ui, panel.tab, &mut controls);
                }
                if let Some(viewer) = &mut viewer {
                    viewer::show(ui, viewer, &mut controls);
                } else {
                    tables::show(ui, &usage);
                }
                costs::show(ui, &mut controls);
            });
        });
    }
    is_lesson_shown.0 = screen.runs_lab() && state.show_lesson(context, panel.tab, &mut controls);
}

impl TabState {
    fn show(&mut self, ui: &mut egui::Ui, tab: Tab, controls: &mut Controls) {
        match tab {
            Tab::Live => live::show(ui, controls, &mut self.strip),
            Tab::Costs => costs::show(ui, controls),
            Tab::Scene => scene::show(ui, controls),
            Tab::Memory => memory::show(ui, controls),
            Tab::Inspect => self.inspect.show(ui, controls),
            Tab::Tour => self.tour.show(ui, controls),
            Tab::Experiments => self.effects.show(ui, controls),
            Tab::Cache => self.cache.show(ui, controls),
            Tab::Measure => self.measure.show(ui, controls),
        }
    }

    /// The part of a tab that is for a whole room to read. Returns whether it has one.
    fn show_lesson(&mut self, context: &egui::Context, tab: Tab, controls: &mut Controls) -> bool {
        match tab {
            Tab::Tour => return self.tour.show_caption(context, controls),
            Tab::Measure => return measure::MeasureTab::show_sweep(context, controls),
            Tab::Experiments => slide::whole(context, |ui| self.effects.show_slide(ui, controls)),
            Tab::Cache => slide::whole(context, |ui| self.cache.show_slide(ui, controls)),
            _ => return false,
        }
        true
    }
}

fn tab_bar(ui: &mut egui::Ui, current: &mut Tab) {
    use Tab::*;
    ui.add_space(2.0);
    for row in [&[Live, Costs, Scene, Memory, Inspect][..], &[Tour, Experiments, Cache, Measure]] {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 10.0;
            row.iter().for_each(|&tab| _ = ui.selectable_value(current, tab, format!("{tab:?}")));
        });
    }
    ui.separator();
}
