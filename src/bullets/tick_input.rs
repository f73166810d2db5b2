//! Bevy's input as a tick sees it: all that has happened since the tick before, and not the frame.

use std::hash::Hash;

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    prelude::*,
};

use super::TickClock;

/// Input that Bevy reports for one frame, and that can be added up over several.
trait FrameInput: Default + Send + Sync + 'static {
    fn add(&mut self, frame: &Self);
    /// Forgets what has happened, but not what is still held.
    fn restart(&mut self);
}

impl<T: Copy + Eq + Hash + Send + Sync> FrameInput for ButtonInput<T> {
    fn add(&mut self, frame: &Self) {
        frame.get_just_released().for_each(|&button| self.release(button));
        frame.get_just_pressed().for_each(|&button| self.press(button));
        let stale: Vec<_> = self.get_pressed().copied().filter(|&it| !frame.pressed(it)).collect();
        stale.into_iter().for_each(|button| self.release(button));
        for &button in frame.get_pressed() {
            if !self.pressed(button) {
                self.press(button);
                self.clear_just_pressed(button);
            }
        }
    }

    fn restart(&mut self) {
        self.clear();
    }
}

impl FrameInput for AccumulatedMouseMotion {
    fn add(&mut self, frame: &Self) {
        self.delta += frame.delta;
    }

    fn restart(&mut self) {
        self.delta = Vec2::ZERO;
    }
}

impl FrameInput for AccumulatedMouseScroll {
    fn add(&mut self, frame: &Self) {
        self.unit = if frame.delta == Vec2::ZERO { self.unit } else { frame.unit };
        self.delta += frame.delta;
    }

    fn restart(&mut self) {
        self.delta = Vec2::ZERO;
    }
}

/// What the next tick will see. During that tick, it holds the frame's input instead.
#[derive(Resource, Component, Default)]
struct Pending<T: FrameInput>(T);

type PadButtons = Pending<ButtonInput<GamepadButton>>;

/// Each puts the ticks' input in the world if it is given `true`, and takes it out again if `false`.
const SWAPS: [fn(&mut World, bool); 5] = [
    swap::<ButtonInput<KeyCode>>,
    swap::<ButtonInput<MouseButton>>,
    swap::<AccumulatedMouseMotion>,
    swap::<AccumulatedMouseScroll>,
    swap_pads,
];

pub(super) fn plugin(app: &mut App) {
    let gather = (
        gather::<ButtonInput<KeyCode>>,
        gather::<ButtonInput<MouseButton>>,
        gather::<AccumulatedMouseMotion>,
        gather::<AccumulatedMouseScroll>,
        gather_pads,
    );
    let gather = gather.after(RunFixedMainLoopSystem::BeforeFixedMainLoop);
    app.add_systems(RunFixedMainLoop, gather.before(RunFixedMainLoopSystem::FixedMainLoop));
}

pub(super) fn with_tick_input(world: &mut World, tick: fn(&mut World)) {
    SWAPS.iter().for_each(|swap| swap(world, true));
    tick(world);
    SWAPS.iter().for_each(|swap| swap(world, false));
}

impl<T: FrameInput> Pending<T> {
    /// What is pressed during a pause is meant for a menu, and must not fire when play resumes.
    fn add(&mut self, frame: &T, is_paused: bool) {
        if is_paused {
            self.0.restart();
        }
        self.0.add(frame);
    }

    fn swap(&mut self, seen: &mut T, is_entering: bool) {
        std::mem::swap(&mut self.0, seen);
        if !is_entering {
            self.0.restart();
        }
    }
}

fn is_paused(world: &World) -> bool {
    world.resource::<TickClock>().is_paused()
        || world.get_resource::<Time<Virtual>>().is_some_and(|it| it.is_paused())
}

fn gather<T: FrameInput + Resource>(world: &mut World) {
    let is_paused = is_paused(world);
    world.try_resource_scope(|world, frame: Mut<T>| {
        world.get_resource_or_init::<Pending<T>>().add(&frame, is_paused);
    });
}

fn gather_pads(
    world: &mut World,
    pads: &mut QueryState<(Entity, &Gamepad, Option<&mut PadButtons>)>,
) {
    let (is_paused, mut new) = (is_paused(world), Vec::new());
    for (entity, pad, pending) in pads.iter_mut(world) {
        match pending {
            Some(mut pending) => pending.add(pad.digital(), is_paused),
            None => new.push((entity, Pending(pad.digital().clone()))),
        }
    }
    world.insert_batch(new);
}

fn swap<T: FrameInput + Resource>(world: &mut World, is_entering: bool) {
    world.try_resource_scope(|world, mut pending: Mut<Pending<T>>| {
        if let Some(mut seen) = world.get_resource_mut::<T>() {
            pending.swap(seen.bypass_change_detection(), is_entering);
        }
    });
}

fn swap_pads(world: &mut World, is_entering: bool) {
    let swap = |In(is_entering), pads: Query<(&mut Gamepad, &mut PadButtons)>| {
        for (mut pad, mut pending) in pads {
            pending.swap(pad.bypass_change_detection().digital_mut(), is_entering);
        }
    };
    world.run_system_cached_with(swap, is_entering).expect("a query is always valid");
}
