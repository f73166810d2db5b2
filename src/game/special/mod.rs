//! The few behaviours that BulletML cannot express. An attack names one, and its pattern tags the
//! bullets that it applies to.

mod chase;
mod collector;
mod ricochet;
mod room;
mod spores;
mod state;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

pub(crate) use self::spores::Spore;
pub(super) use self::state::Special;
#[cfg(test)]
pub(super) use self::{
    collector::{COLLECT, CYCLE},
    state::TAGGED,
};
use super::{Arena, Ship, content::Behaviour};
use crate::pattern::Scripts;

/// How far ahead of the ship `Prefetch` aims, in ticks.
const PREFETCH_DISTANCE: f32 = 55.0;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let during = |behaviour| {
        move |special: Option<Res<Special>>| {
            special.is_some_and(|special| special.behaviour == Some(behaviour))
        }
    };
    (
        aim,
        ricochet::bounce.run_if(during(Behaviour::Ricochet)),
        chase::follow_links.run_if(during(Behaviour::Chase)),
        (spores::germinate, spores::feed).chain().run_if(during(Behaviour::Spores)),
        collector::stop_the_world.run_if(during(Behaviour::StopTheWorld)),
        collector::mark_and_sweep.run_if(during(Behaviour::MarkAndSweep)),
        collector::compact.run_if(during(Behaviour::Compact)),
        |mut special: ResMut<Special>| special.age += 1,
    )
        .chain()
}

/// Points every pattern at the ship, or with `Prefetch`, at where it is about to be.
fn aim(mut scripts: ResMut<Scripts>, special: Res<Special>, ship: Res<Ship>, arena: Res<Arena>) {
    let lead = if special.behaviour == Some(Behaviour::Prefetch) { PREFETCH_DISTANCE } else { 0.0 };
    scripts
        .set_target((ship.position + ship.drift * lead).clamp(arena.bounds.min, arena.bounds.max));
}
