//! Everything on screen that is not a bullet: camera, scenery, menus, HUD, panel and overlay.

mod assists;
mod calibration;
mod camera;
mod controls;
mod costs;
mod depth;
mod frame_load;
mod hints;
mod jobs;
mod jumps;
mod key_names;
mod keyboard;
mod lessons;
mod letters;
mod menu;
mod meter;
mod notices;
mod outlines;
mod overlay;
mod pacing;
mod panel;
mod play;
mod preferences;
mod replay_controls;
mod runs;
mod scenery;
mod screen;
mod ship_picture;
mod sounds;
mod surface;
mod switches;
#[cfg(test)]
mod tests;
mod theme;
mod window;
#[cfg(target_os = "linux")]
mod x11;
mod zoom;

use bevy::{asset::AssetEvents, prelude::*};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

pub(crate) use self::{
    calibration::Calibration,
    letters::text_warnings,
    panel::{Lesson, TOUR_STEPS},
    runs::{Jump, Seeking, Start},
    screen::Screen,
    switches::Switches,
    window::AskedSize,
};

/// Insert the first `Screen` as a state before it.
pub(crate) fn plugin(app: &mut App) {
    let mut egui = EguiGlobalSettings::default();
    // egui never sees a key, so flying cannot change the panel, and the panel cannot swallow a key.
    egui.input_system_settings.run_write_keyboard_input_events_system = false;
    egui.input_system_settings.run_write_ime_events_system = false;
    app.add_plugins(EguiPlugin::default())
        .insert_resource(egui)
        .init_resource::<lessons::LessonInPlay>()
        .add_systems(Update, theme::apply_to_new)
        .add_plugins((assists::plugin, jumps::plugin, frame_load::plugin))
        // A new glyph makes a new font texture. Announced a frame late, it would blank all of egui.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEvents))
        .add_plugins((
            keyboard::plugin,
            key_names::plugin,
            window::plugin,
            pacing::plugin,
            letters::plugin,
        ))
        .add_plugins((
            screen::plugin,
            runs::plugin,
            switches::plugin,
            surface::plugin,
            zoom::plugin,
        ))
        .add_plugins((controls::plugin, calibration::plugin, camera::plugin, scenery::plugin))
        .add_plugins((meter::plugin, overlay::plugin, jobs::plugin, panel::plugin, hints::plugin))
        .add_plugins((
            play::plugin,
            menu::plugin,
            preferences::plugin,
            sounds::plugin,
            notices::plugin,
        ));
}
