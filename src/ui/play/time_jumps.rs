//! Moving about in a run: retrying and rewinding in practice, and seeking and taking over in a replay.

use bevy::prelude::*;

use super::runs::{
    self, Interrupted, Resumed, Resuming, Seeking, Start, TakenOver, TimeJump, may_rewind,
};
use crate::{
    audio::Effect,
    bullets::{AfterTick, TickClock},
    game::{self, Checkpoints, GameEvent, Playback, Run},
    ui::{
        input::keyboard::{Hotkeys, Inputs},
        screen::{BeforeTicks, InputStep, PauseReasons, Screen},
        sounds::Sound,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Playing).and(resource_exists::<Run>);
    app.add_event::<TimeJump>()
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

/// Reads Retry and Rewind. They work under a menu too, so one press retries a lost run.
fn read_buttons(
    hotkeys: Hotkeys,
    inputs: Inputs,
    run: Res<Run>,
    playback: Option<Res<Playback>>,
    mut starts: EventWriter<Start>,
    mut jumps: EventWriter<TimeJump>,
) {
    let is_pressed = |key, button| hotkeys.pressed(key) || hotkeys.pushed(&inputs, button);
    if playback.is_none() && may_rewind(&run) {
        starts
            .write_batch(is_pressed(KeyCode::KeyR, GamepadButton::Select).then_some(Start::Again));
        jumps.write_batch(
            is_pressed(KeyCode::Backspace, GamepadButton::North).then_some(TimeJump::Rewind),
        );
    }
}

fn jump(world: &mut World) {
    let Some(jump) = world.resource_mut::<Events<TimeJump>>().drain().last() else { return };
    let length = world.get_resource::<Playback>().map(|it| it.replay.recording.inputs.len());
    match (jump, length.filter(|_| !world.contains_resource::<Resuming>())) {
        (TimeJump::To(tick), Some(length)) => {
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
        (TimeJump::TakeOver, Some(_)) => {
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
        (TimeJump::Rewind, None) if length.is_none() => {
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
    seeking: Option<Res<Seeking>>,
    playback: Option<Res<Playback>>,
    mut clock: ResMut<TickClock>,
    mut pause: ResMut<PauseReasons>,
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
