//! Rows that react to each other and to walls, through a grid of cells.
//!
//! No row looks at another. The rows are added into a grid, the game works on the grid, and each row
//! reads its own cell. That takes linear time, and does not depend on the rows' order.

pub(super) mod cells;
pub(super) mod flow;
mod lookahead;
pub(super) mod neighbours;
pub(super) mod sorting;
pub(super) mod values;
pub(super) mod walls;
