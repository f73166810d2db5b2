//! BulletML patterns: read a file, compile it once to a flat program, and run it for each body.

mod compile;
mod error;
mod expression;
pub(crate) mod limits;
mod load;
mod program;
mod read;
mod run;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use error::{Fault, PatternError};
pub(crate) use program::Pattern;
pub(crate) use run::{Body, Host, Script, Shot, Status};
