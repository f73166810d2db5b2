//! BulletML patterns: read a file, compile it once to a flat program, and run it for each body.

mod compile;
mod error;
mod expression;
pub(crate) mod limits;
mod load;
mod program;
mod read;
mod run;
mod scripts;
mod stack;
mod step;
#[cfg(test)]
mod tests;
mod trace;

use bevy::prelude::*;

pub(crate) use self::{
    error::{Fault, PatternError},
    program::Pattern,
    scripts::{EmitterId, Scripts},
    trace::{TraceError, TraceSetup, trace},
};
use crate::bullets::Tick;

/// Steps every script. Sweep the bullets after it: a body acts, and then moves.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScriptSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Scripts>().add_systems(Tick, step::step_scripts.in_set(ScriptSet));
}
