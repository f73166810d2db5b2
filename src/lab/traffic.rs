//! What a tick does to memory, computed from its counts. Nothing here is measured.

use super::{Layout, cache_model::LINE_BYTES};
use crate::bullets::{Mode, Removal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Traffic {
    /// Bytes copied from one row to another, to close the gaps that despawns leave.
    pub moved_bytes: f64,
    /// Cache lines read in order, which the processor fetches ahead. Each pass counts again.
    pub lines_in_order: f64,
    /// Cache lines that are reached through a pointer, or picked out one by one.
    pub lines_scattered: f64,
}

impl Traffic {
    /// The mean traffic for `deaths` spread evenly over `rows`.
    pub fn of(layout: Layout, (mode, removal): (Mode, Removal), rows: f64, deaths: f64) -> Self {
        let moved_rows = match (mode, removal) {
            (_, Removal::Swap) => deaths,
            (Mode::Immediate, _) if layout.has_modes() => deaths * rows / 2.0,
            // Every row after the first hole moves once.
            _ => rows * deaths / (deaths + 1.0),
        };
        let (moved_bytes, line) = (moved_rows * layout.row_bytes(), LINE_BYTES as f64);
        let in_order =
            if layout == Layout::Boxed { layout.row_bytes() } else { layout.touched_bytes() };
        let (shifted, picked) = match (layout, removal) {
            // `retain_mut` shifts a row in the pass that has already fetched it.
            (Layout::Retain, _) => (0.0, 0.0),
            (_, Removal::Ordered) => (moved_bytes, 0.0),
            (Layout::Columns | Layout::Pool, _) => (0.0, 8.0 * deaths),
            _ => (0.0, 2.0 * deaths),
        };
        Self {
            moved_bytes,
            lines_in_order: (rows * in_order + shifted) / line,
            lines_scattered: rows * (layout.touched_bytes() - in_order) / line + picked,
        }
    }
}
