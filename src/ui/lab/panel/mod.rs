//! The egui panel: the two main switches on top, and the rest in tabs.
//!
//! Each part is a system that takes the `Ui` as its input, so its signature shows what it changes.

mod export;
mod header;
mod plots;
mod slide;
mod table_use;
mod tabs;
mod viewer;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub(crate) use self::tabs::tour_steps::TOUR_STEPS;
use self::{
    tabs::{
        costs,
        experiments::{self, Topic},
        inspect, live, memory,
        tour::{self, TourTab},
    },
    widgets::draw,
};
use super::{jobs::Jobs, lessons::LessonInPlay, switches::Switches};
use crate::{
    game::Tide,
    lab::{Scene, Viewer, effects::Effect, puzzles::Solution},
    storage::Settings,
    ui::{
        Screen,
        input::keyboard::Hotkeys,
        theme,
        window::metrics::{LessonShown, OVERLAY, PanelInset, PanelSet, WindowMetrics},
    },
};

const WIDTH: f32 = 356.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Live,
    Tour,
    Experiments,
    Memory,
    Inspect,
}

/// What the command line asks the lab to open on.
#[derive(Resource, Clone)]
pub(crate) enum Lesson {
    Effect(Effect),
    Puzzle(Solution),
    /// A step of the tour, counting from 0.
    TourStep(usize),
}

#[derive(Resource, Clone, Copy)]
struct Panel {
    open: bool,
    /// Whether the panel was closed automatically, to make room for a run.
    put_away: bool,
    /// Whether it shows only its switches. It does at the start of play.
    folded: bool,
    tab: Tab,
}

pub(super) fn plugin(app: &mut App) {
    let open = app.world().resource::<Settings>().show_panel;
    app.insert_resource(Panel { open, put_away: false, folded: false, tab: Tab::Live })
        .add_plugins((tabs::plugin, table_use::plugin, viewer::plugin))
        .init_resource::<slide::KeyTurn>()
        .add_systems(Update, slide::read_keys)
        .add_systems(Startup, open_lesson.run_if(resource_exists::<Lesson>))
        // Not `OnEnter`, which at launch runs before the window has been measured.
        .add_systems(
            Update,
            (make_room.run_if(state_changed::<Screen>.and(in_state(Screen::Playing))), toggle)
                .chain(),
        )
        .add_systems(OnExit(Screen::Playing), bring_back)
        .add_systems(EguiPrimaryContextPass, context.pipe(show).in_set(PanelSet));
}

/// Folds the panel, and closes it if the window is too narrow for the field. F1, or the end of play, reopens it.
fn make_room(metrics: Res<WindowMetrics>, swarm: Option<Res<Tide>>, mut panel: ResMut<Panel>) {
    panel.folded = true;
    let least_aspect = if swarm.is_some() { 1.15 } else { 0.6 };
    if metrics.size.x - WIDTH - OVERLAY.x < least_aspect * metrics.size.y {
        panel.put_away = std::mem::take(&mut panel.open);
    }
}

fn bring_back(mut panel: ResMut<Panel>) {
    panel.folded = false;
    panel.open |= std::mem::take(&mut panel.put_away);
}

/// Unfolds the panel on F1, or else toggles it. The choice is saved, unlike an automatic closing.
fn toggle(
    mut settings: ParamSet<(Hotkeys, ResMut<Settings>)>,
    mut panel: ResMut<Panel>,
    mut inset: ResMut<PanelInset>,
) {
    let is_pressed = settings.p0().pressed(KeyCode::F1);
    if is_pressed && panel.open && panel.folded {
        panel.folded = false;
    } else if is_pressed {
        (panel.open, panel.put_away) = (!panel.open, false);
        settings.p1().show_panel = panel.open;
    }
    inset.set_if_neq(PanelInset(if panel.open { WIDTH } else { 0.0 }));
}

fn open_lesson(world: &mut World) {
    let lesson = world.resource::<Lesson>().clone();
    world.resource_mut::<Panel>().tab =
        if matches!(lesson, Lesson::TourStep(_)) { Tab::Tour } else { Tab::Experiments };
    match lesson {
        Lesson::Effect(effect) => world.insert_resource(Topic::Effect(effect)),
        Lesson::Puzzle(solution) => experiments::open_solution(world, solution),
        Lesson::TourStep(step) => world.resource_mut::<TourTab>().wanted = Some(step),
    }
}

fn context(mut contexts: EguiContexts) -> Option<egui::Context> {
    contexts.ctx_mut().ok().cloned()
}

fn show(In(context): In<Option<egui::Context>>, world: &mut World) {
    let Some(context) = context else { return };
    let Panel { open, folded, mut tab, .. } = *world.resource();
    let runs_lab = world.resource::<State<Screen>>().runs_lab();
    world.resource_mut::<Switches>().dragging = false;
    if tab != Tab::Tour || !runs_lab {
        world.run_system_cached(tour::leave).expect("its resources always exist");
    }
    if let Some(effect) = world.resource::<LessonInPlay>().0 {
        world.insert_resource(Topic::Effect(effect));
        world.resource_mut::<LessonShown>().0 = show_lesson(world, &context, Tab::Experiments);
        return;
    }
    if open {
        // Thrash's map lies behind the panel, and shows only while that is folded.
        let fill = if folded || runs_lab { egui::Color32::TRANSPARENT } else { theme::WELL };
        let frame = egui::Frame::new().inner_margin(10).fill(fill);
        let side = egui::SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame);
        side.show(&context, |ui| {
            draw(world, ui, header::mode);
            if runs_lab {
                match world.resource::<Switches>().workload.scene {
                    Scene::Crowd => draw(world, ui, header::sorting),
                    _ => draw(world, ui, header::layout),
                }
                tab_bar(ui, &mut tab);
            } else if world.contains_resource::<Tide>() {
                draw(world, ui, header::sorting);
            }
            if folded {
                ui.label(theme::note("F1 shows the tables and the costs."));
                return;
            }
            let area = egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
            area.show(ui, |ui| {
                if runs_lab {
                    return show_tab(world, ui, tab);
                }
                match world.contains_resource::<Viewer>() {
                    true => draw(world, ui, viewer::show),
                    false => draw(world, ui, table_use::show),
                }
                costs::show(world, ui);
            });
        });
        world.resource_mut::<Panel>().tab = tab;
    }
    world.resource_mut::<LessonShown>().0 = runs_lab && show_lesson(world, &context, tab);
}

fn show_tab(world: &mut World, ui: &mut egui::Ui, tab: Tab) {
    match tab {
        Tab::Live => live::show(world, ui),
        Tab::Tour => tour::show(world, ui),
        Tab::Experiments => draw(world, ui, experiments::show),
        Tab::Memory => memory::show(world, ui),
        Tab::Inspect => draw(world, ui, inspect::show),
    }
}

/// Shows the tab's slide or caption over the storm, and any measurement. Returns whether it shows any.
fn show_lesson(world: &mut World, context: &egui::Context, tab: Tab) -> bool {
    if tab == Tab::Tour && world.run_system_cached(tour::advance).is_ok_and(|is_on| is_on) {
        slide::caption(context, 196.0, |ui| draw(world, ui, tour::show_caption));
        return true;
    }
    let progress = world.resource::<Jobs>().progress();
    let is_measuring = progress
        .inspect(|it| slide::caption(context, 60.0, |ui| widgets::progress(ui, it)))
        .is_some();
    match tab {
        Tab::Experiments => slide::whole(context, |ui| experiments::show_slide(world, ui)),
        Tab::Memory => slide::whole(context, |ui| memory::show_slide(world, ui)),
        Tab::Inspect => slide::whole(context, |ui| draw(world, ui, inspect::show_slide)),
        Tab::Live | Tab::Tour => return is_measuring,
    }
    true
}

fn tab_bar(ui: &mut egui::Ui, current: &mut Tab) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for tab in [Tab::Live, Tab::Tour, Tab::Experiments, Tab::Memory, Tab::Inspect] {
            ui.selectable_value(current, tab, format!("{tab:?}"));
        }
    });
    ui.separator();
}
