//! BulletML patterns: read a file, compile it once to a flat program, and run it for each body.

mod asset;
mod compile;
mod emitter;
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

pub use self::{
    asset::Bulletml,
    emitter::{BulletmlPlugin, Emitter},
    error::PatternError,
    scripts::Scripts,
    step::ScriptSet,
};
pub(crate) use self::{
    error::Fault,
    program::Pattern,
    scripts::EmitterId,
    step::plugin,
    trace::{TraceError, TraceSetup, trace},
};
