//! Cancelling: one bulk removal from every table that can hurt the ship.

use bevy::{ecs::system::SystemState, prelude::*};

use super::{GameEvent, scoring::ScoreEvent};
use crate::bullets::{Projectile, TableCommands, Zone};

/// From any corner of the field, this reaches past the opposite one.
pub(super) const FIELD_RADIUS: f32 = 800.0;

/// `despawn_in`, for each hostile table.
#[derive(Resource, Clone, Default)]
struct Cancellers(Vec<fn(&mut World, Zone) -> usize>);

pub(super) fn register<S: Projectile>(app: &mut App) {
    app.world_mut().get_resource_or_init::<Cancellers>().0.push(|world, zone| {
        SystemState::<TableCommands<S>>::new(world).get_mut(world).despawn_in(zone)
    });
}

/// Removes all within a disc. `reward` makes an event of their number, if they are to score.
pub(super) fn cancel(
    at: Vec2,
    radius: f32,
    reward: Option<fn(usize) -> ScoreEvent>,
) -> impl Command {
    move |world: &mut World| {
        let count = despawn_in(world, Zone::Disc { center: at, radius });
        world.send_event(GameEvent::Shockwave { at, radius, count });
        world.send_event_batch(reward.map(|reward| reward(count)));
    }
}

/// Removes those that a `cancel` in the last tick could not see, because they were newborn.
pub(super) fn cancel_stragglers(area: Rect) -> impl Command {
    move |world: &mut World| _ = despawn_in(world, Zone::Box(area))
}

fn despawn_in(world: &mut World, zone: Zone) -> usize {
    let Cancellers(all) = world.resource::<Cancellers>().clone();
    all.into_iter().map(|despawn_in| despawn_in(world, zone)).sum()
}
