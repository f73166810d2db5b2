//! The step-through inspector: a dozen bullets, and a picture of everything after each phase.

mod bugs;
mod real;
mod snapshot;

pub(crate) use self::{
    bugs::{Bug, demonstrate},
    real::Inspector,
    snapshot::{RowView, Snapshot},
};
