//! The few behaviours that BulletML cannot express. An attack names one, and its pattern tags the
//! bullets that it applies to.

mod chase;
mod collector;
mod ricochet;
mod spores;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
use serde::Deserialize;

#[cfg(test)]
pub(super) use self::collector::{COLLECT, CYCLE};
pub(crate) use self::spores::Spore;
use super::{Arena, Ship};
use crate::{
    bullets::{Style, Tint},
    pattern::Scripts,
};

/// The `tag` of a bullet that the attack's behaviour acts on.
pub(super) const TAGGED: u8 = 1;
/// How far ahead of the ship `Prefetch` aims, in ticks.
const PREFETCH_DISTANCE: f32 = 55.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Behaviour {
    Prefetch,
    Ricochet,
    Chase,
    Spores,
    StopTheWorld,
    MarkAndSweep,
    Compact,
}

/// The behaviour of the attack under way, and its state.
#[derive(Resource, Default)]
pub(super) struct Special {
    behaviour: Option<Behaviour>,
    /// Ticks since the pattern started.
    pub age: u32,
    chains: Vec<chase::Chain>,
    dish: spores::Dish,
}

impl Special {
    pub fn new(behaviour: Option<Behaviour>) -> Self {
        Self { behaviour, ..default() }
    }
}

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

/// The same shape and size, in another colour and role.
fn repaint(style: Style, tint: Tint, role: u8) -> Style {
    super::hazards::recast(style, style.with_tint(tint), role)
}
