//! Gradual changes of direction, speed and drift.

use std::num::NonZeroU32;

use super::body::Body;
use crate::pattern::{expression::bounded, program::Basis};

/// When a change runs.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// Its length in ticks. A change starts to show in the tick after its instruction, so one of
    /// 0 ticks or fewer takes as long as one of 1. A negative term also reverses a sequence.
    pub(super) term: i32,
    /// How many of those ticks count as gone already, because the thread is behind time.
    pub(super) head_start: u32,
}

/// A value on its way from one number to another, in a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    from: f64,
    to: f64,
    elapsed: u32,
    length: NonZeroU32,
}

impl Ramp {
    pub(super) fn between(from: f64, to: f64, timing: Timing) -> Self {
        let length = NonZeroU32::new(timing.term.max(0) as u32).unwrap_or(NonZeroU32::MIN);
        Self { from: bounded(from), to: bounded(to), elapsed: timing.head_start, length }
    }

    /// A ramp to `value`, by `value`, or by `value` in each tick.
    pub(super) fn of(mode: Basis, value: f64, from: f64, timing: Timing) -> Self {
        let to = match mode {
            Basis::Absolute | Basis::Aim => value,
            Basis::Relative => from + value,
            Basis::Sequence => from + value * f64::from(timing.term),
        };
        Self::between(from, to, timing)
    }

    /// A turn the shorter way round. Exactly half a turn goes against the sign of `to - from`.
    pub(super) fn turn(from: f64, to: f64, timing: Timing) -> Self {
        let direct = to - from;
        let around = if direct > 0.0 { direct - 360.0 } else { direct + 360.0 };
        let shorter = if direct.abs() < around.abs() { direct } else { around };
        Self::between(from, from + shorter, timing)
    }
}

/// The changes under way in one thread. A new change replaces an unfinished one of the same kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub(super) direction: Option<Ramp>,
    pub(super) speed: Option<Ramp>,
    pub(super) drift: [Option<Ramp>; 2],
}

impl Changes {
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self { direction: None, speed: None, drift: [None, None] })
    }

    #[inline]
    pub(super) fn advance(&mut self, body: &mut Body) {
        advance(&mut self.direction, &mut body.direction);
        advance(&mut self.speed, &mut body.speed);
        advance(&mut self.drift[0], &mut body.drift[0]);
        advance(&mut self.drift[1], &mut body.drift[1]);
    }
}

fn advance(slot: &mut Option<Ramp>, value: &mut f64) {
    let Some(ramp) = slot else { return };
    ramp.elapsed += 1;
    if ramp.elapsed < ramp.length.get() {
        let slope = (ramp.to - ramp.from) / f64::from(ramp.length.get());
        *value = ramp.from + slope * f64::from(ramp.elapsed);
    } else {
        *value = ramp.to;
        *slot = None;
    }
}
