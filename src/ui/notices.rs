//! Notices about files and patterns, along the head of the window.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    Screen,
    keyboard::KeyboardOwner,
    runs::RunLeft,
    surface::{OVERLAY, PanelSet},
    theme,
};
use crate::{game::Faults, storage::Notices};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notices.after(PanelSet))
        .add_systems(
            Update,
            report_faults.run_if(resource_exists::<Faults>.and(in_state(Screen::Playing))),
        )
        .add_observer(|_: Trigger<RunLeft>, mut notices: ResMut<Notices>| {
            notices.dismissed = notices.dismissed.max(std::mem::take(&mut notices.urgent));
        });
}

fn report_faults(faults: Res<Faults>, mut notices: ResMut<Notices>, mut reported: Local<usize>) {
    if faults.is_added() {
        *reported = 0;
    }
    for fault in &faults.0[std::mem::replace(&mut *reported, faults.0.len())..] {
        notices.interrupt(fault.to_string());
    }
}

/// Only urgent ones during play, where they hide bullets. A click puts them away, and so does play.
fn show_notices(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    (screen, owner): (Res<State<Screen>>, Res<KeyboardOwner>),
    mut shown: Local<usize>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let is_playing = *screen.get() == Screen::Playing && *owner == KeyboardOwner::Play;
    if is_playing && notices.urgent <= notices.dismissed {
        notices.dismissed = notices.dismissed.max(*shown);
    } else if notices.dismissed < notices.all.len() {
        *shown = notices.all.len();
        let unread = notices.all[notices.dismissed..].join("\n");
        let free = context.available_rect().shrink(8.0);
        let area = egui::Area::new("notices".into()).order(egui::Order::Foreground);
        area.fixed_pos(free.min).fade_in(false).show(context, |ui| {
            theme::skip_sizing_frame(ui);
            ui.set_max_width((free.width() - OVERLAY.x).max(100.0));
            let text = egui::RichText::new(unread).color(theme::AMBER);
            if ui.add(egui::Button::new(text).wrap().fill(theme::PANEL)).clicked() {
                notices.dismissed = *shown;
            }
        });
    }
}
