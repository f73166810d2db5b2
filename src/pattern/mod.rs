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

pub(crate) use self::{
    error::{Fault, PatternError},
    program::Pattern,
    scripts::{EmitterId, Scripts},
    step::{ScriptSet, plugin},
    trace::{TraceError, TraceSetup, trace},
};
