//! The interpreter. It follows libBulletML tick for tick, quirks included.

mod aiming;
mod body;
mod changes;
mod context;
mod control;
mod host;
mod script;
mod thread;

pub(crate) use body::Body;
pub(crate) use host::{FiredShot, Host};
pub(crate) use script::{Script, Status};
