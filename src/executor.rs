//! How Bevy runs a frame's systems.

use bevy::{ecs::schedule::ExecutorKind, prelude::*, render::RenderApp};

/// A frame has hundreds of systems and nearly all are tiny, so handing them to threads costs more
/// than running them. The few large ones share out their own work. Call it after adding plugins.
pub(crate) fn run_systems_in_turn(app: &mut App) {
    fn set(world: &mut World) {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor_kind(ExecutorKind::SingleThreaded);
        }
    }
    set(app.world_mut());
    set(app.sub_app_mut(RenderApp).world_mut());
}
