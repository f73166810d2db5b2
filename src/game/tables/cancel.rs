//! Cancelling: one bulk removal from every table that can hurt the ship.

use bevy::prelude::*;

use super::list::GameTables;
use crate::{
    bullets::{Lasers, Zone},
    game::{Arena, GameEvent, Run, garbage::Garbage, scoring::points::ScoreEvent},
};

/// Where the latest shockwave cancelled bullets in view, if they left no garbage.
#[derive(Resource, Default)]
pub(crate) struct Cancelled(pub Vec<Vec2>);

pub(crate) fn positions_in(world: &mut World, zone: Zone) -> Vec<Vec2> {
    let tables = world.resource::<GameTables>().clone();
    tables.hostile().flat_map(|table| (table.positions_in)(world, zone)).collect()
}

/// Cancels every hostile row in a disc. To score them, `reward` makes an event of their count.
pub(crate) fn cancel(
    at: Vec2,
    radius: f32,
    reward: Option<fn(usize) -> ScoreEvent>,
) -> impl Command {
    move |world: &mut World| {
        let count = cancel_in(world, Zone::Disc { center: at, radius }, reward);
        world.send_event(GameEvent::Shockwave { at, radius, count });
    }
}

/// Cancels every hostile row in `zone`, and returns the count. Those in view crumble into garbage.
pub(crate) fn cancel_in(
    world: &mut World,
    zone: Zone,
    reward: Option<fn(usize) -> ScoreEvent>,
) -> usize {
    let view = Zone::Box(world.resource::<Arena>().view);
    let seen: Vec<_> =
        positions_in(world, view).into_iter().filter(|&it| zone.contains(it)).collect();
    if world.resource::<Run>().has_commit_rules() {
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

pub(crate) fn despawn_marked(world: &mut World) {
    let tables = world.resource::<GameTables>().clone();
    tables.hostile().for_each(|table| (table.despawn_marked)(world));
}

/// Removes the rows that a `cancel` in the last tick missed, because they had only just spawned.
pub(crate) fn cancel_stragglers(area: Rect) -> impl Command {
    move |world: &mut World| _ = despawn_in(world, Zone::Box(area))
}

fn despawn_in(world: &mut World, zone: Zone) -> usize {
    let tables = world.resource::<GameTables>().clone();
    tables.hostile().map(|table| (table.despawn_in)(world, zone)).sum()
}
