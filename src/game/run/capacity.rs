//! How many rows a run's tables may hold. A spawn past that is refused, and `faults` tells of it.

use bevy::prelude::*;

use crate::{
    bullets::{Bullet, Table},
    game::{Pickup, Rules, RunSetup, Spore, thrash::FULL_POPULATION},
    pattern::Scripts,
};

/// The pickups' and spores' capacity before `Rules::THIRD`. Excess bullets are then only reported.
const EARLIER_CAPACITY: usize = 100_000;

/// What the table of bullets may hold outside a run. The lab fills it further.
#[derive(Resource)]
struct OwnCapacity(usize);

pub(crate) fn limit(world: &mut World, setup: RunSetup) {
    let storm = if setup.course.is_thrash() { FULL_POPULATION as usize } else { 0 };
    world.resource_mut::<Scripts>().limit_bullets(storm);
    let own = world.resource::<Table<Bullet>>().max_rows();
    let (bullets, others) = match setup.rules >= Rules::THIRD {
        true => (storm + Scripts::MAX_BULLETS, Scripts::MAX_BULLETS),
        false => (own, EARLIER_CAPACITY),
    };
    world.insert_resource(OwnCapacity(own));
    world.resource_mut::<Table<Bullet>>().set_max_rows(bullets);
    world.resource_mut::<Table<Spore>>().set_max_rows(others);
    world.resource_mut::<Table<Pickup>>().set_max_rows(others);
}

pub(super) fn lift(world: &mut World) {
    if let Some(OwnCapacity(own)) = world.remove_resource() {
        world.resource_mut::<Table<Bullet>>().set_max_rows(own);
    }
}
