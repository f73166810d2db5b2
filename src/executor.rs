//! How Bevy runs a frame's systems.

use bevy::{
    ecs::schedule::{ExecutorKind, ScheduleLabel},
    prelude::*,
    render::{Render, RenderApp},
};

/// A frame has hundreds of systems and nearly all are tiny, so handing them to threads costs more
/// than running them. The few large ones share out their own work. Call it after adding plugins.
pub(crate) fn run_systems_in_turn(app: &mut App) {
    fn set(world: &mut World) {
        let mut schedules = world.resource_mut::<Schedules>();
        for (_, schedule) in schedules.iter_mut().filter(|(_, it)| it.label() != Render.intern()) {
            schedule.set_executor_kind(ExecutorKind::SingleThreaded);
        }
    }
    set(app.world_mut());
    let render_app = app.sub_app_mut(RenderApp);
    set(render_app.world_mut());
    render_app.add_systems(ExtractSchedule, choose_render_executor);
}

/// `Render` runs on a thread of its own, and only the multi-threaded executor sends a system from
/// there to the main thread. On macOS, the system that makes the window's surface must go there.
/// What each system needs is known only once the schedule has run.
fn choose_render_executor(mut schedules: ResMut<Schedules>, mut has_chosen: Local<bool>) {
    let Some(schedule) = schedules.get_mut(Render).filter(|_| !*has_chosen) else { return };
    let needs_main_thread =
        schedule.systems().map(|mut all| all.any(|(_, it)| !it.is_send() && !it.is_exclusive()));
    *has_chosen = needs_main_thread.is_ok();
    if matches!(needs_main_thread, Ok(false)) {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread};

    use bevy::{app::NonSendMarker, render::pipelined_rendering::PipelinedRenderingPlugin};

    use super::*;
    use crate::render::offscreen;

    /// Runs some frames with a render thread.
    fn run(add_system: impl FnOnce(&mut SubApp)) {
        let mut app = App::new();
        app.add_plugins((offscreen::engine(), PipelinedRenderingPlugin));
        add_system(app.sub_app_mut(RenderApp));
        run_systems_in_turn(&mut app);
        app.finish();
        app.cleanup();
        (0..8).for_each(|_| app.update());
        // Dropping it would wait for a frame that waits for this thread.
        std::mem::forget(app);
    }

    #[test]
    fn a_render_system_that_asks_for_the_main_thread_as_macos_does_runs_there() {
        let (sender, threads) = mpsc::channel();
        let report =
            move |_: Option<NonSend<NonSendMarker>>| _ = sender.send(thread::current().id());
        run(|app| _ = app.add_systems(Render, report));
        let threads: Vec<_> = threads.try_iter().take(7).collect();
        assert_eq!(threads, [thread::current().id(); 7]);
    }

    #[test]
    fn with_no_such_system_the_render_thread_runs_them_all_itself() {
        let (sender, threads) = mpsc::channel();
        let report = move || _ = sender.send(thread::current());
        run(|app| _ = app.add_systems(Render, report));
        // The pool's threads have names, and the render thread has none.
        let names: Vec<_> = threads.try_iter().map(|it| it.name().map(str::to_owned)).collect();
        assert_eq!(names[2..7], [const { None }; 5]);
    }
}
