//! Cancelling: one bulk removal from every table that can hurt the ship.

use bevy::{ecs::system::SystemState, prelude::*};

use super::{Arena, GameEvent, Run, garbage::Garbage, scoring::ScoreEvent};
use crate::bullets::{Lasers, Projectile, TableCommands, Zone};

/// From any corner of the field, this reaches past the opposite one.
pub(super) const FIELD_RADIUS: f32 = 800.0;

/// Where the bullets in view were that the latest shockwave cancelled, if they left no garbage.
#[derive(Resource, Default)]
pub(crate) struct Cancelled(pub Vec<Vec2>);

#[derive(Clone, Copy)]
struct HostileTable {
    positions_in: fn(&mut World, Zone) -> Vec<Vec2>,
    despawn_in: fn(&mut World, Zone) -> usize,
    despawn_marked: fn(&mut World),
}

#[derive(Resource, Clone, Default)]
struct HostileTables(Vec<HostileTable>);

pub(super) fn register<S: Projectile>(app: &mut App) {
    app.world_mut().get_resource_or_init::<HostileTables>().0.push(HostileTable {
        positions_in: |world, zone| {
            // A visit, because what the table itself holds during a tick depends on the mode.
            let (mut state, mut all) = (SystemState::<TableCommands<S>>::new(world), Vec::new());
            state.get_mut(world).visit_in(zone, |row| all.push(row.get().as_bullet().position()));
            all
        },
        despawn_in: |world, zone| {
            SystemState::<TableCommands<S>>::new(world).get_mut(world).despawn_in(zone)
        },
        despawn_marked: |world| {
            SystemState::<TableCommands<S>>::new(world).get_mut(world).visit(|row| {
                if row.get().as_bullet().style.is_highlighted() {
                    row.despawn();
                }
            });
        },
    });
}

pub(super) fn positions_in(world: &mut World, zone: Zone) -> Vec<Vec2> {
    let HostileTables(all) = world.resource::<HostileTables>().clone();
    all.into_iter().flat_map(|table| (table.positions_in)(world, zone)).collect()
}

/// Removes all within a disc. `reward` makes an event of their number, if they are to score.
pub(super) fn cancel(
    at: Vec2,
    radius: f32,
    reward: Option<fn(usize) -> ScoreEvent>,
) -> impl Command {
    move |world: &mut World| {
        let count = cancel_in(world, Zone::Disc { center: at, radius }, reward);
        world.send_event(GameEvent::Shockwave { at, radius, count });
    }
}

/// Those in view crumble into garbage. Returns how many went.
pub(super) fn cancel_in(
    world: &mut World,
    zone: Zone,
    reward: Option<fn(usize) -> ScoreEvent>,
) -> usize {
    let view = Zone::Box(world.resource::<Arena>().view);
    let seen: Vec<_> =
        positions_in(world, view).into_iter().filter(|&it| zone.contains(it)).collect();
    if world.resource::<Run>().has_garbage() {
        let mut garbage = world.resource_mut::<Garbage>();
        seen.into_iter().for_each(|at| garbage.crumble(at));
    } else {
        world.insert_resource(Cancelled(seen));
    }
    world.resource_mut::<Lasers>().clear();
    let count = despawn_in(world, zone);
    world.send_event_batch(reward.map(|reward| reward(count)));
    count
}

pub(super) fn despawn_marked(world: &mut World) {
    let HostileTables(all) = world.resource::<HostileTables>().clone();
    all.into_iter().for_each(|table| (table.despawn_marked)(world));
}

/// Removes those that a `cancel` in the last tick could not see, because they were newborn.
pub(super) fn cancel_stragglers(area: Rect) -> impl Command {
    move |world: &mut World| _ = despawn_in(world, Zone::Box(area))
}

fn despawn_in(world: &mut World, zone: Zone) -> usize {
    let HostileTables(all) = world.resource::<HostileTables>().clone();
    all.into_iter().map(|table| (table.despawn_in)(world, zone)).sum()
}
