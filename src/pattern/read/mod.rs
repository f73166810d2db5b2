//! From bytes to a tree of BulletML elements whose names, types and expressions are checked.

mod decode;
mod element;
mod formula;
mod look;
mod source;
mod suggest;
mod tree;
mod xml;

pub(super) use decode::decode;
pub(super) use element::{ElementId, Kind};
pub(super) use source::Source;
pub(super) use suggest::nearest;
pub(super) use tree::Tree;
