//! The order of the game's work within a tick.

use bevy::prelude::*;

/// The game's systems in `Tick`. They run while there is a `Run`.
///
/// It holds a sweep, so it comes after the scripts, as `InputSet` does.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameSet;

/// The parts of `GameSet`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// A replay supplies its input, and the offer of a continue is answered.
    Prepare,
    /// The autopilot looks at each hostile table.
    See,
    /// The ship moves, commits, bombs, dies and fires. Only while the run is live.
    Fly,
    /// Enemies and bosses arrive, move and aim. Only if the last life has not just been lost.
    Oppose,
    /// The ship's shots strike, and what they destroy goes.
    Strike,
    /// Each hostile table moves, and is tested against the ship, and is marked.
    Sweep,
    /// The ship takes its hit and its pickups, the garbage drifts and is marked, and the tick is scored.
    Score,
}
