//! The controls of `pattern view`.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::egui::{self, RichText, Ui};

use super::{Controls, widgets};
use crate::{
    bullets::TickClock,
    lab::Range,
    ui::{controls::Hotkeys, theme},
};

const WARNINGS_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let reload = (|mut range: ResMut<Range>| range.reload_if_saved())
        .run_if(on_real_timer(Duration::from_millis(200)));
    app.add_systems(Update, (reload, open_dropped, read_keys).run_if(resource_exists::<Range>));
}

fn open_dropped(mut drops: EventReader<FileDragAndDrop>, mut range: ResMut<Range>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            range.switch_to(path_buf.clone());
        }
    }
}

fn read_keys(hotkeys: Hotkeys, mut range: ResMut<Range>, mut clock: ResMut<TickClock>) {
    if hotkeys.pressed(KeyCode::KeyP) {
        toggle_pause(&mut clock);
    }
    if hotkeys.pressed(KeyCode::KeyN) {
        step(&mut clock);
    }
    if hotkeys.pressed(KeyCode::KeyR) {
        range.restart();
    }
}

fn toggle_pause(clock: &mut TickClock) {
    clock.set_paused(!clock.is_paused());
}

fn step(clock: &mut TickClock) {
    clock.set_paused(true);
    clock.step();
}

pub(super) fn show(ui: &mut Ui, range: &mut Range, controls: &mut Controls) {
    ui.separator();
    let name = range.path.file_name().unwrap_or_default().to_string_lossy();
    ui.label(RichText::new(name).size(17.0).color(theme::CYAN));
    if let Some(error) = &range.error {
        ui.colored_label(theme::RED, error);
        ui.label(theme::note("The last good pattern is still running."));
    }
    if let Some(fault) = &range.fault {
        ui.colored_label(theme::RED, fault);
    }
    for warning in range.pattern.iter().flat_map(|it| it.warnings()).take(WARNINGS_SHOWN) {
        ui.label(RichText::new(warning.to_string()).small().color(theme::AMBER));
    }
    let mut rank = f64::from(range.rank);
    if widgets::slider(ui, "Rank", &mut rank, 0.0..=1.0, &format!("{:.2}", range.rank)).changed() {
        range.rank = rank as f32;
        range.restart();
    }
    ui.horizontal(|ui| {
        let label = if controls.clock.is_paused() { "Resume" } else { "Pause" };
        if ui.add(egui::Button::new(label).min_size(egui::vec2(64.0, 0.0))).clicked() {
            toggle_pause(&mut controls.clock);
        }
        if ui.button("Step").clicked() {
            step(&mut controls.clock);
        }
        if ui.button("Restart").clicked() {
            range.restart();
        }
        ui.monospace(format!("tick {}", range.ticks));
    });
    ui.separator();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_is_opened() {
        let mut app = App::new();
        app.add_event::<FileDragAndDrop>()
            .insert_resource(Range::open("tests/patterns/flower.xml".into(), 0.5))
            .add_systems(Update, open_dropped);
        let path_buf = "tests/patterns/relay.xml".into();
        app.world_mut()
            .send_event(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        app.update();
        let pattern = app.world().resource::<Range>().pattern.clone().unwrap();
        assert!(pattern.name().ends_with("relay.xml"));
    }
}
