//! The few behaviours that BulletML cannot express. An attack names one, and its pattern tags the
//! bullets that it applies to.

mod chase;
mod collector;
mod overflow;
mod prefetch;
mod ricochet;
mod spores;
mod state;

use bevy::prelude::*;

#[cfg(test)]
pub(crate) use self::{
    collector::{COLLECT, CYCLE},
    state::TAGGED,
};
pub(crate) use self::{spores::Spore, state::BehaviourState};
use crate::{
    bullets::Tick,
    game::{Arena, Ship, content::Behaviour, run::saved_state::add_run_state, steps::Step},
    pattern::Scripts,
};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BehaviourSet;

pub(super) fn plugin(app: &mut App) {
    add_run_state::<BehaviourState>(app);
    app.add_systems(Tick, (aim_at_ship, act).chain().in_set(BehaviourSet).in_set(Step::Oppose));
}

fn aim_at_ship(mut scripts: ResMut<Scripts>, ship: Res<Ship>, arena: Res<Arena>) {
    scripts.set_target(ship.position.clamp(arena.bounds.min, arena.bounds.max));
}

/// Runs the system of the attack's behaviour. A behaviour with no arm here does not compile.
fn act(world: &mut World) -> Result {
    match world.resource::<BehaviourState>().behaviour {
        None => {}
        Some(Behaviour::Prefetch) => world.run_system_cached(prefetch::aim_ahead)?,
        Some(Behaviour::Ricochet) => world.run_system_cached(ricochet::bounce)?,
        Some(Behaviour::Chase) => world.run_system_cached(chase::follow_links)?,
        Some(Behaviour::Spores) => {
            world.run_system_cached(spores::germinate)?;
            world.run_system_cached(spores::feed)?;
        }
        Some(Behaviour::StopTheWorld) => world.run_system_cached(collector::stop_the_world)?,
        Some(Behaviour::MarkAndSweep) => world.run_system_cached(collector::mark_and_sweep)?,
        Some(Behaviour::Compact) => world.run_system_cached(collector::compact)?,
    }
    world.resource_mut::<BehaviourState>().age += 1;
    Ok(())
}
