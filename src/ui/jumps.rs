//! Moving about in a run: retrying and rewinding in practice, and seeking and taking over in a replay.

use bevy::prelude::*;

use super::{
    keyboard::{Hotkeys, Inputs},
    runs::{self, Interrupted, Jump, Resumed, Resuming, Seeking, Start, TakenOver, may_rewind},
    screen::{BeforeTicks, InputStep, PauseReasons, Screen},
    sounds::Sound,
};
use crate::{
    audio::Effect,
    bullets::{AfterTick, TickClock},
    game::{self, Checkpoints, GameEvent, Playback, Run},
};

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Playing).and(resource_exists::<Run>);
    app.add_event::<Jump>()
        .add_systems(PreUpdate, read_buttons.in_set(InputStep::Play).run_if(is_playing()))
        .add_systems(
            RunFixedMainLoop,
            (jump, finish_seeking)
                .chain()
                .in_set(BeforeTicks)
                .after(runs::start)
                .run_if(is_playing()),
        )
        .add_systems(AfterTick, stop_at_tick.run_if(resource_exists::<Seeking>));
}

/// They work under a menu too, so that a lost run is one press from the next try.
fn read_buttons(
    (hotkeys, inputs): (Hotkeys, Inputs),
    (run, playback): (Res<Run>, Option<Res<Playback>>),
    (mut starts, mut jumps): (EventWriter<Start>, EventWriter<Jump>),
) {
    let is_pressed = |key, button| hotkeys.pressed(key) || hotkeys.pushed(&inputs, button);
    if playback.is_none() && may_rewind(&run) {
        starts
            .write_batch(is_pressed(KeyCode::KeyR, GamepadButton::Select).then_some(Start::Again));
        jumps.write_batch(
            is_pressed(KeyCode::Backspace, GamepadButton::North).then_some(Jump::Rewind),
        );
    }
}

fn jump(world: &mut World) {
    let Some(jump) = world.resource_mut::<Events<Jump>>().drain().last() else { return };
    let length = world.get_resource::<Playback>().map(|it| it.replay.recording.inputs.len());
    match (jump, length.filter(|_| !world.contains_resource::<Resuming>())) {
        (Jump::To(tick), Some(length)) => {
            let tick = tick.min(length.saturating_sub(1));
            game::seek(world, tick);
            let (doublings, was_held) = match world.remove_resource::<Seeking>() {
                Some(earlier) => (earlier.doublings, earlier.was_held),
                None => (
                    world.resource::<TickClock>().doublings(),
                    world.resource::<PauseReasons>().held,
                ),
            };
            world.insert_resource(Seeking { tick, doublings, was_held });
            world.resource_mut::<PauseReasons>().held = false;
            world.resource_mut::<TickClock>().set_doublings(runs::FULL_SPEED_DOUBLINGS);
        }
        (Jump::TakeOver, Some(_)) => {
            let playback = world.resource::<Playback>();
            world.insert_resource(TakenOver(playback.replay.clone(), playback.played));
            game::take_over(world);
            world.remove_resource::<Seeking>();
            world.resource_mut::<Run>().setup.marks.edited = true;
            Checkpoints::keep(world);
            world.resource_mut::<PauseReasons>().held = false;
            world.resource_mut::<TickClock>().set_doublings(0);
            world.send_event(Resumed);
        }
        (Jump::Rewind, None) if length.is_none() => {
            game::rewind(world);
            world.send_event(Sound(Effect::Rewind));
        }
        _ => return,
    }
    world.trigger(Interrupted);
}

fn stop_at_tick(seeking: Res<Seeking>, mut clock: ResMut<TickClock>) {
    if clock.now() as usize >= seeking.tick {
        clock.set_paused(true);
    }
}

fn finish_seeking(
    mut commands: Commands,
    (seeking, playback): (Option<Res<Seeking>>, Option<Res<Playback>>),
    (mut clock, mut pause): (ResMut<TickClock>, ResMut<PauseReasons>),
) {
    let Some((seeking, playback)) = seeking.zip(playback) else { return };
    if playback.played >= seeking.tick || playback.verdict.is_some() {
        clock.set_doublings(seeking.doublings);
        pause.held = seeking.was_held;
        commands.remove_resource::<Seeking>();
        commands.queue(|world: &mut World| world.resource_mut::<Events<GameEvent>>().clear());
        commands.trigger(Interrupted);
    }
}
