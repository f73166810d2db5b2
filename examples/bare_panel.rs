//! A bare Bevy app with a panel and an overlay like the game's, and nothing else.
//!
//! The game's empty frame is measured against it, with `scripts/count-frames`.

use bevy::{
    diagnostic::FrameTimeDiagnosticsPlugin,
    prelude::*,
    window::PresentMode,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use iyes_perf_ui::prelude::*;

fn main() {
    let window = Window { present_mode: PresentMode::AutoNoVsync, ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((EguiPlugin::default(), FrameTimeDiagnosticsPlugin::default(), PerfUiPlugin))
        .insert_resource(WinitSettings { unfocused_mode: UpdateMode::Continuous, ..default() })
        .add_systems(Startup, spawn)
        .add_systems(EguiPrimaryContextPass, show_panel)
        .run();
}

/// Twelve rows, as the game's overlay has.
fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((
        (
            PerfUiEntryFPS::default(),
            PerfUiEntryFPSWorst::default(),
            PerfUiEntryFPSAverage::default(),
        ),
        (PerfUiEntryFrameTime::default(), PerfUiEntryFrameTimeWorst::default()),
        (PerfUiEntryFrameCount::default(), PerfUiEntryRunningTime::default()),
        (PerfUiEntryFixedTimeStep::default(), PerfUiEntryFixedOverstep::default()),
        (PerfUiEntryWindowResolution::default(), PerfUiEntryWindowMode::default()),
        PerfUiEntryWindowPresentMode::default(),
    ));
}

fn show_panel(mut contexts: EguiContexts, mut value: Local<f32>) -> Result {
    egui::SidePanel::left("panel").exact_width(356.0).show(contexts.ctx_mut()?, |ui| {
        for _ in 0..2 {
            _ = ui.add_sized([336.0, 40.0], egui::Button::new("A switch"));
            ui.label("A sentence that says what the switch has just changed, and how much.");
        }
        (0..3).for_each(|_| _ = ui.add(egui::Slider::new(&mut *value, 0.0..=1.0).text("A slider")));
        (0..12).for_each(|_| _ = ui.label("A line of figures, about as long as the game's are."));
    });
    Ok(())
}
