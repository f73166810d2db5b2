//! The clock that turns frame times into whole ticks.

use std::time::Duration;

use bevy::prelude::*;

/// Ticks in a second, on any display.
pub const TICKS_PER_SECOND: u32 = 60;

/// A frame runs at most this many ticks. Beyond that, time slows.
pub(crate) const MOST_TICKS_PER_FRAME: u64 = 4;

/// One tick, in nanoseconds times `TICKS_PER_SECOND`, so that no remainder is ever rounded away.
const TICK: u64 = 1_000_000_000;

/// Counts ticks, and decides how many each frame runs.
///
/// It follows Bevy's virtual time, so pausing or scaling that works too.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::TickClock;
///
/// fn slow_motion(mut time: ResMut<Time<Virtual>>) {
///     time.set_relative_speed(0.25);
/// }
///
/// fn pause(mut clock: ResMut<TickClock>) {
///     clock.set_paused(true);
/// }
/// # bevy::ecs::system::assert_is_system(slow_motion);
/// # bevy::ecs::system::assert_is_system(pause);
/// ```
#[derive(Resource, Debug, Default)]
pub struct TickClock {
    now: u32,
    /// Time not yet simulated, in the unit of `TICK`. Always less than one tick between frames.
    owed: u64,
    paused: bool,
    steps: u64,
    /// Fast-forward: time runs two to this power times as fast.
    doublings: u32,
}

impl TickClock {
    /// The number of the tick that is running, or between ticks, of the last one. The first is 1.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// How far this frame lies between the last two ticks, from 0 to 1.
    ///
    /// Draw your own things at `previous.lerp(current, blend)` to keep them in step with bullets.
    pub fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.owed as f32 / TICK as f32 }
    }

    /// Whether ticks have been stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or resumes ticks. This takes effect from the next tick, even within one frame.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// While paused, runs one tick in the next frame.
    pub fn step(&mut self) {
        self.steps += 1;
    }

    pub(crate) fn doublings(&self) -> u32 {
        self.doublings
    }

    /// Fast-forwards. Scaling virtual time would not do, because a frame's limit must rise too.
    pub(crate) fn set_doublings(&mut self, doublings: u32) {
        self.doublings = doublings;
    }

    /// Sets the number of the last tick. With 0, a new run does not depend on what came before it.
    pub fn set_now(&mut self, tick: u32) {
        self.now = tick;
    }

    /// Game time at the end of the current tick, which has taken one tick's time.
    pub(super) fn time(&self) -> Time {
        let mut time = Time::default();
        for tick in [self.now.saturating_sub(1), self.now] {
            time.advance_to(Duration::from_secs(tick.into()) / TICKS_PER_SECOND);
        }
        time
    }

    pub(super) fn begin_tick(&mut self) {
        self.now += 1;
    }

    /// Takes in a frame's time, and returns the number of ticks due.
    pub(super) fn ticks_due(&mut self, frame: Duration) -> u64 {
        let steps = std::mem::take(&mut self.steps);
        if self.paused {
            return steps.min(MOST_TICKS_PER_FRAME);
        }
        self.owed += (frame.as_nanos() as u64 * u64::from(TICKS_PER_SECOND)) << self.doublings;
        let due = self.owed / TICK;
        self.owed %= TICK;
        due.min(MOST_TICKS_PER_FRAME << self.doublings)
    }
}
