//! The time that immediate, ordered despawns may take, so that a quadratic tick cannot hang.

use std::time::Duration;

use bevy::platform::time::Instant;

/// How long one table may go on shifting rows between two cleanups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShiftBudget {
    pub time: Duration,
    /// The clock is read once for this many shifted rows, so that reading it slows no despawn.
    pub rows_per_check: usize,
}

impl ShiftBudget {
    pub const USUAL: Self = Self { time: Duration::from_millis(200), rows_per_check: 100_000 };
    pub const UNLIMITED: Self = Self { time: Duration::MAX, rows_per_check: usize::MAX };

    /// A budget that runs out at the same row on every machine.
    #[cfg(test)]
    pub fn rows(rows: usize) -> Self {
        Self { time: Duration::ZERO, rows_per_check: rows }
    }
}

/// How much of a `ShiftBudget` has been used.
#[derive(Clone, Default)]
pub(crate) struct ShiftTimer {
    rows_since_check: usize,
    first_check: Option<Instant>,
    pub is_over_budget: bool,
}

impl ShiftTimer {
    #[inline]
    pub fn count(&mut self, shifted_rows: usize, budget: ShiftBudget) {
        self.rows_since_check = self.rows_since_check.saturating_add(shifted_rows);
        if self.rows_since_check > budget.rows_per_check {
            self.rows_since_check = 0;
            let started = self.first_check.get_or_insert_with(Instant::now);
            self.is_over_budget = started.elapsed() >= budget.time;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_runs_out_by_the_clock_and_not_by_the_rows() {
        let budget = ShiftBudget { time: Duration::from_secs(3_600), ..ShiftBudget::USUAL };
        let mut timer = ShiftTimer::default();
        (0..1_000).for_each(|_| timer.count(1_000_000, budget));
        assert!(!timer.is_over_budget);

        let short = ShiftBudget { time: Duration::from_millis(1), ..budget };
        std::thread::sleep(short.time);
        timer.count(1_000_000, short);
        assert!(timer.is_over_budget);
    }
}
