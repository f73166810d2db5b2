//! From the tree of elements to the flat program.

mod emit;
mod flow;
mod link;

pub(super) use link::compile;
