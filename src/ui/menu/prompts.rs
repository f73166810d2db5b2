//! The pages that open by themselves.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use super::{
    page::Page,
    state::{Menu, OpenPage},
};
use crate::{
    game::{Phase, Playback, Run, Upgrades},
    platform::IS_BROWSER,
    storage::UnfinishedRuns,
    ui::{Screen, play::runs::Resumed, screen::PauseReasons},
};

/// A page that the game opens ignores presses for this long: the player is still firing.
const GRACE_SECONDS: f32 = 0.8;

/// Pauses when the player can no longer steer.
pub(super) fn pause_if_cut_off(
    mut menu: ResMut<Menu>,
    run: Option<Res<Run>>,
    playback: Option<Res<Playback>>,
    mut focus: EventReader<WindowFocused>,
    mut pads: EventReader<GamepadConnectionEvent>,
    pause: Res<PauseReasons>,
    mut has_focus: Local<bool>,
) {
    // A new window reports that it has no focus, which is not a loss.
    let had_focus = *has_focus;
    *has_focus = focus.read().last().map_or(had_focus, |event| event.focused);
    let lost_pad = pads.read().filter(|event| event.disconnected()).count() > 0;
    let is_steering = playback.is_none() && run.is_some_and(|it| it.is_flown_by_hand());
    if (lost_pad || pause.hidden || had_focus && !*has_focus) && is_steering && !menu.is_open() {
        menu.pages = vec![OpenPage::on(Page::Pause)];
    }
}

/// Opens the page that the run calls for.
pub(super) fn follow_run(
    mut menu: ResMut<Menu>,
    run: Res<Run>,
    playback: Option<Res<Playback>>,
    upgrades: Option<Res<Upgrades>>,
) {
    let has_offer = run.is_flown_by_hand() && upgrades.is_some_and(|it| it.offer.is_some());
    let page = match (playback, run.phase) {
        (Some(playback), _) if playback.verdict.is_some() => Page::Watched,
        (Some(_), _) => return,
        (_, Phase::OfferingContinue) => Page::Continue,
        _ if run.is_over() => Page::Over,
        _ if has_offer && !menu.began_with(Page::Pause) => Page::Upgrade,
        _ if menu.began_with(Page::Continue) || menu.began_with(Page::Upgrade) => {
            return menu.pages.clear();
        }
        _ => return,
    };
    if menu.began_with(page) {
        return;
    }
    menu.grace = GRACE_SECONDS;
    menu.pages = vec![OpenPage::on(page)];
}

/// Pauses after a run is resumed or taken over, so that the player can find the ship.
pub(super) fn pause_when_resumed(mut menu: ResMut<Menu>, mut resumed: EventReader<Resumed>) {
    if resumed.read().count() > 0 {
        menu.pages = vec![OpenPage::on(Page::Pause)];
    }
}

/// Offers to resume a cut-off run at launch. On a desktop only the title screen does so. In a
/// browser every screen does, because reloading the page is what cuts a run off.
pub(super) fn offer_unfinished(
    mut menu: ResMut<Menu>,
    unfinished: Res<UnfinishedRuns>,
    screen: Res<State<Screen>>,
) {
    if !unfinished.0.is_empty() && (*screen.get() == Screen::Title || IS_BROWSER) {
        menu.pages = vec![OpenPage::on(Page::Unfinished)];
    }
}
