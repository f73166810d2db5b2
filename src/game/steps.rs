//! The order of the game's work within a tick. Each folder's plugin puts its systems in these sets.

use bevy::prelude::*;

use super::{InputSet, Run};
use crate::bullets::Tick;

/// The game's systems in `Tick`. They run while there is a `Run`, after the patterns have fired.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameSet;

/// The parts of `GameSet`, in order. Those from `See` to `Oppose` run only while the run is live.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// A replay supplies the tick's input.
    Input,
    /// Last tick's positions are remembered, and the offer of a continue is answered.
    Prepare,
    /// New garbage flows in.
    Supply,
    /// The autopilot looks at each hostile table.
    See,
    /// The tick is counted, and the autopilot supplies its input.
    Decide,
    /// The ship moves.
    Move,
    /// In Swarm, the ship is turned, and kept out of the walls.
    Turn,
    /// The ship commits, flushes, dies and fires.
    Fly,
    /// The stage, or Thrash, sends its enemies and bosses.
    Arrive,
    /// Enemies and bosses move and open fire, and the attack's behaviour acts.
    Oppose,
    /// Thrash's storm is topped up.
    Storm,
    /// Homing shots turn.
    Home,
    /// In Swarm, the two swarms move and fight.
    Swarm,
    /// A boss's body moves and grows, and stops the shots that reach it.
    Carve,
    /// The other shots move, and wound what they strike.
    Strike,
    /// Enemies with no health left explode, and a boss's attack starts or ends.
    Destroy,
    /// Each hostile table moves, is tested against the ship, and is marked.
    Sweep,
    /// The garbage drifts, and is marked.
    Drift,
    /// The ship takes its hit and its pickups.
    Collect,
    /// All that has happened in the tick is scored.
    Score,
}

/// Counts the rows and opens any next stage, after cleanup, in `AfterTick`. The tick is recorded after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CountSet;

pub(super) fn plugin(app: &mut App) {
    use Step::*;
    // Bevy evaluates this even when `GameSet`'s condition has failed, so the run may be missing.
    let is_live = |run: Option<Res<Run>>| run.is_some_and(|run| run.is_live());
    // `is_live` is checked twice, because the last life can be lost in `Fly`.
    let steps = (
        (Input, Prepare, Supply).chain(),
        (See, Decide, Move, Turn, Fly).chain().run_if(is_live),
        (Arrive, Oppose).chain().run_if(is_live),
        (Storm, Home, Swarm, Carve, Strike, Destroy, Sweep, Drift, Collect, Score).chain(),
    );
    app.configure_sets(Tick, GameSet.after(InputSet).run_if(resource_exists::<Run>))
        .configure_sets(Tick, steps.chain().in_set(GameSet));
}
