//! The interpreter. It follows libBulletML tick for tick, quirks included.

mod body;
mod changes;
mod context;
mod control;
mod host;
mod script;
mod sight;
mod thread;

pub(crate) use body::Body;
pub(crate) use host::{Discharge, Host};
pub(crate) use script::{Script, Status};
