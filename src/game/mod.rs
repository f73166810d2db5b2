//! The game. It runs with no window.

mod input;

use bevy::prelude::*;

pub(crate) use self::input::{InputLatch, TickInput};
use crate::{bullets::Tick, pattern::ScriptSet};

/// The game's systems in `Tick`. After it, `TickInput` holds this tick's input.
///
/// It holds a sweep, so it comes after `ScriptSet`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<InputLatch>()
        .init_resource::<TickInput>()
        .configure_sets(Tick, GameSet.after(ScriptSet))
        .add_systems(Tick, input::take_input.in_set(GameSet));
}
