//! The assists that act while a run is played. Auto-fire is in `controls`.

use bevy::prelude::*;

use super::screen::InputStep;
use crate::{
    bullets::Tick,
    game::{Buffer, InputLatch, InputSet, Playback, Run, TickInput},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, set_speed.in_set(InputStep::Play))
        .add_systems(Tick, assist.before(InputSet).run_if(resource_exists::<Run>));
}

fn set_speed(
    settings: Res<Settings>,
    run: Option<Res<Run>>,
    playback: Option<Res<Playback>>,
    mut time: ResMut<Time<Virtual>>,
) {
    let is_flown = run.is_some_and(|run| run.is_flown_by_hand()) && playback.is_none();
    time.set_relative_speed(if is_flown { settings.game_speed as f32 / 100.0 } else { 1.0 });
}

/// It is part of the tick, so that an assist which is on only during a pause leaves no trace.
fn assist(
    settings: Res<Settings>,
    buffer: Res<Buffer>,
    playback: Option<Res<Playback>>,
    mut run: ResMut<Run>,
    mut latch: ResMut<InputLatch>,
) {
    if run.is_flown_by_hand() && playback.is_none() {
        run.setup.marks.assisted |= settings.is_assisting();
        latch.press(u8::from(settings.auto_commit && buffer.fill() >= 1.0) * TickInput::COMMIT);
    }
}
