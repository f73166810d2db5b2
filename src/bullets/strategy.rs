//! The live switches. A switch changes the cost of a tick, never its outcome.

use std::fmt;

use bevy::prelude::*;

use super::{BLOCK, Kernel, ShiftBudget};

/// The most rows in one piece of parallel work.
const CHUNK: usize = 16_384;

const ROWS_PER_THREAD: usize = 100_000;

/// When a spawn or a despawn changes the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "game", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mode {
    /// Recorded in the mutation buffer, and applied in bulk by cleanup.
    #[default]
    Buffered,
    /// At the call site, one row at a time. With [`Removal::Ordered`] that is quadratic, so a tick
    /// that has shifted rows for a fifth of a second buffers the rest.
    Immediate,
}

/// What becomes of the hole that a despawn leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "game", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Removal {
    /// Later rows move down, so overlapping bullets never trade places on screen.
    #[default]
    Ordered,
    /// Any row may fill it, which is cheaper.
    Swap,
}

/// What cleanup does to the order of a table that has asked for [`keep_sorted`](crate::Table::keep_sorted).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "game", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Sorting {
    /// Rows that are near each other in the world are kept near each other in the columns.
    #[default]
    ByCell,
    /// Rows stay in the order in which they were born, as far as the [`Removal`] allows.
    None,
    /// Rows are kept in random order, to show what sorting is worth.
    Shuffled,
}

/// How every table does its work. Change it at any time: it takes effect at the next cleanup.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Removal, Strategy};
///
/// fn trade_draw_order_for_speed(mut strategy: ResMut<Strategy>) {
///     strategy.removal = Removal::Swap;
/// }
/// # bevy::ecs::system::assert_is_system(trade_draw_order_for_speed);
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// Buffered by default.
    pub mode: Mode,
    /// Ordered by default.
    pub removal: Removal,
    /// By cell by default. It affects only the tables that have asked to be sorted.
    pub sorting: Sorting,
    /// The most threads that one pass may use. By default, one for each core.
    pub threads: usize,
    pub(crate) kernel: Kernel,
    /// Once immediate despawns have used up this budget, the rest of the tick is buffered.
    pub(crate) shift_budget: ShiftBudget,
    /// With fewer rows than this for each thread, waking a thread costs more than it saves.
    pub(crate) rows_per_thread: usize,
}

impl Strategy {
    /// The default, with these two switches.
    ///
    /// ```
    /// use cachestorm::{Mode, Removal, Strategy};
    ///
    /// assert_eq!(Strategy::new(Mode::Buffered, Removal::Ordered), Strategy::default());
    /// ```
    pub fn new(mode: Mode, removal: Removal) -> Self {
        Self { mode, removal, ..default() }
    }

    /// How many threads a pass that streams through `rows` rows should use.
    pub(crate) fn threads_for(&self, rows: usize) -> usize {
        (rows / self.rows_per_thread).clamp(1, self.threads.max(1))
    }

    /// Rows in one piece of parallel work: whole blocks, and the same for any number of threads.
    pub(crate) fn chunk_rows(&self) -> usize {
        CHUNK.min(self.rows_per_thread.next_multiple_of(BLOCK))
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            removal: Removal::default(),
            sorting: Sorting::default(),
            threads: bevy::tasks::available_parallelism(),
            kernel: Kernel::best(),
            shift_budget: ShiftBudget::USUAL,
            rows_per_thread: ROWS_PER_THREAD,
        }
    }
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        ["buffered", "immediate"][self as usize]
    }
}

impl Removal {
    pub(crate) fn name(self) -> &'static str {
        ["ordered", "swap"][self as usize]
    }
}

impl Sorting {
    pub(crate) const ALL: [Self; 3] = [Self::ByCell, Self::None, Self::Shuffled];

    pub(crate) fn name(self) -> &'static str {
        ["by-cell", "none", "shuffled"][self as usize]
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Sorting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
