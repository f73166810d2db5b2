//! The assists that act while a run is played. Auto-fire is in `controls`.

use bevy::prelude::*;

use super::screen::InputStep;
use crate::{
    game::{Buffer, InputLatch, Playback, Run, TickInput},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, assist.in_set(InputStep::Play));
}

fn assist(
    settings: Res<Settings>,
    (run, buffer): (Option<ResMut<Run>>, Option<Res<Buffer>>),
    playback: Option<Res<Playback>>,
    (mut time, mut latch): (ResMut<Time<Virtual>>, ResMut<InputLatch>),
) {
    let flown = run.filter(|run| run.is_flown_by_hand() && playback.is_none());
    time.set_relative_speed(if flown.is_some() { settings.game_speed as f32 / 100.0 } else { 1.0 });
    if let Some(mut run) = flown {
        run.setup.marks.assisted |= settings.is_assisting();
        let is_full = buffer.is_some_and(|it| it.fill() >= 1.0);
        latch.press(u8::from(settings.auto_commit && is_full) * TickInput::COMMIT);
    }
}
