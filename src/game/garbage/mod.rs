//! Garbage: harmless specks that drift over the field, until they are marked and committed.

mod currents;
mod specks;
mod supply;

pub(crate) use self::specks::{MarkedSpeck, Speck};
pub(super) use self::{
    currents::drift,
    specks::{Debris, Garbage},
    supply::{collect_leftovers, spill, supply},
};
