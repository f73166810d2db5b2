//! From bytes to a tree of BulletML elements whose names, types and expressions are checked.

mod element;
mod formula;
mod look;
mod source;
mod tree;
mod xml;

pub(super) use element::{ElementId, Kind};
pub(super) use source::Source;
pub(super) use tree::Tree;
pub(super) use xml::decode;
