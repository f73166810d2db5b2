//! Rows that hit entities: the targets, finding what each row touches, and delivering the hits.

pub(super) mod circle_grid;
pub(super) mod hits;
pub(super) mod piercing;
pub(super) mod target;
pub(super) mod target_index;
pub(super) mod targets;
