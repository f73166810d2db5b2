//! `hecs`: a second archetype ECS, so that Bevy's is not the only one measured.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;

use super::{Cold, RivalTotals, Store};
use crate::{
    bullets::{Bullet, Strategy, parallel},
    lab::{
        LabShip, Storm,
        memory::Access,
        storm::{Fate, Hot},
    },
};

/// Bytes that hecs keeps for each entity beside its components: an id and a location record.
const BOOKKEEPING: usize = 4 + 12;

#[derive(Resource, Default)]
pub(super) struct Hecs {
    world: hecs::World,
    dead: Mutex<Vec<(hecs::Entity, Fate)>>,
}

pub(super) fn tick(
    mut hecs: ResMut<Hecs>,
    (mut storm, mut ship, mut totals): (ResMut<Storm>, ResMut<LabShip>, ResMut<RivalTotals>),
    strategy: Res<Strategy>,
) {
    let Hecs { world, dead } = &mut *hecs;
    let (rule, before) = (storm.rule, world.len() as usize);
    let mut query = world.query::<(&mut Hot, &Cold)>();
    let batches = query.iter_batched(parallel::CHUNK as u32);
    parallel::for_each(strategy.threads_for(before * 4), batches, |batch| {
        let rule = rule;
        for (entity, (hot, cold)) in batch {
            let fate = rule.step(hot, || cold.style);
            if fate != Fate::Lives {
                dead.lock().unwrap_or_else(PoisonError::into_inner).push((entity, fate));
            }
        }
    });
    drop(query);

    let dead = dead.get_mut().unwrap_or_else(PoisonError::into_inner);
    let died = dead.len();
    for (entity, fate) in dead.drain(..) {
        ship.hits += u64::from(fate == Fate::HitsShip);
        world.despawn(entity).expect("a tick lists each entity once");
    }
    let newborns = storm.newborns(before - died);
    totals.record(before, died, newborns.len());
    drop(world.spawn_batch(newborns.map(|bullet| (Hot::of(&bullet), Cold::of(&bullet)))));
}

pub(super) struct HecsStore;

impl Store for HecsStore {
    fn load(&self, world: &mut World, bullets: &[Bullet], room: usize) {
        let mut hecs = Hecs::default();
        hecs.world.reserve::<(Hot, Cold)>(room as u32);
        drop(hecs.world.spawn_batch(bullets.iter().map(|it| (Hot::of(it), Cold::of(it)))));
        world.insert_resource(hecs);
        world.resource_mut::<RivalTotals>().alive = bullets.len();
    }

    fn unload(&self, world: &mut World) {
        world.remove_resource::<Hecs>();
        world.resource_mut::<RivalTotals>().alive = 0;
    }

    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet)) {
        for (_, (hot, cold)) in &mut world.resource::<Hecs>().world.query::<(&Hot, &Cold)>() {
            each(cold.join(*hot));
        }
    }

    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access])) {
        for (_, hot) in &mut world.resource::<Hecs>().world.query::<&Hot>() {
            each(&[Access::of(hot)]);
        }
    }

    fn allocated_bytes(&self, world: &mut World) -> usize {
        world.resource::<Hecs>().world.len() as usize * (size_of::<(Hot, Cold)>() + BOOKKEEPING)
    }
}
