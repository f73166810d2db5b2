mod own_art;
mod packing;
mod paths;
mod pixels;
mod stage;
mod sync;

use bevy::{ecs::system::SystemState, prelude::*};

use crate::bullets::{Schema, TableCommands};

fn change<S: Schema, T>(app: &mut App, change: impl FnOnce(&mut TableCommands<S>) -> T) -> T {
    change(&mut SystemState::<TableCommands<S>>::new(app.world_mut()).get_mut(app.world_mut()))
}
