//! Mistakes that would otherwise give a wrong result in silence. Each is logged once for a table.

use bevy::log::warn;

use super::{CommonColumns, Schema};

/// A table that has had no sweep is looked at once in this many ticks.
const UNSWEPT_TICKS: u32 = 120;

#[derive(Clone, Copy)]
enum Mistake {
    LargeRadius,
    AlreadyExpired,
    SweptOutsideTick,
    NeverSwept,
}

const ADVICE: [(Mistake, &str); 4] = [
    (Mistake::LargeRadius, "has a row whose radius was cut down to the limit of 63.75"),
    (
        Mistake::AlreadyExpired,
        "was given a row whose time had already run out. `lasting` counts from the row's birth: use \
         `expiring_in` for an older row, and `child` for a row that is made from another",
    ),
    (
        Mistake::SweptOutsideTick,
        "was swept outside the `Tick` schedule, so its speed depends on the frame rate. Add that \
         system to `Tick`",
    ),
    (
        Mistake::NeverSwept,
        "has never been swept, so its rows neither move nor expire. Call `sweep` or `sweep_targets` \
         in a `Tick` system",
    ),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Warnings {
    /// A bit for each `Mistake`.
    found: u8,
    logged: u8,
    /// The number of the tick that is running. It is 0 between ticks, when the clock may be set.
    pub now: u32,
    has_been_swept: bool,
}

impl Warnings {
    #[inline(always)]
    fn note(&mut self, mistake: Mistake, is_made: bool) {
        self.found |= u8::from(is_made) << mistake as u8;
    }

    /// Call it for each row that is spawned or overwritten.
    #[inline(always)]
    pub fn check<S: Schema>(&mut self, row: &S) {
        let row = row.common_fields();
        self.note(Mistake::LargeRadius, row.style.is_cut_down());
        self.note(Mistake::AlreadyExpired, (row.born < row.expires) & (row.expires < self.now));
    }

    pub fn note_sweep(&mut self, is_in_tick: bool) {
        self.has_been_swept = true;
        self.note(Mistake::SweptOutsideTick, !is_in_tick);
    }

    /// Call it at the start of each tick. Rows that stand still and never expire need no sweep.
    pub fn check_unswept(&mut self, rows: CommonColumns) {
        if !self.has_been_swept && self.now.is_multiple_of(UNSWEPT_TICKS) {
            let needs_sweep = |row: usize| {
                let it = rows.bullet(row);
                it.age(self.now) >= UNSWEPT_TICKS / 2
                    && (it.vx != 0.0 || it.vy != 0.0 || it.expires < self.now)
            };
            self.note(Mistake::NeverSwept, (0..rows.x.len()).any(needs_sweep));
        }
    }

    pub fn report<S>(&mut self) {
        let new = self.found & !std::mem::replace(&mut self.logged, self.found);
        for (_, advice) in ADVICE.iter().filter(|(mistake, _)| new >> *mistake as u8 & 1 == 1) {
            warn!("The table of `{}` {advice}.", std::any::type_name::<S>());
        }
    }
}
