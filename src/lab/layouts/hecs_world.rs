//! `hecs`: a second archetype ECS, so that Bevy's is not the only one measured.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;

use super::{Cold, RivalTotals, Store};
use crate::{
    bullets::{Bullet, Strategy, parallel},
    lab::{
        LabShip, Storm,
        layouts::Access,
        storm::{Fate, Hot, Step, with_step},
    },
};

/// Bytes kept for each entity beside its components: an id, a location record and a handle.
const BOOKKEEPING: usize = 4 + 12 + 8;

#[derive(Resource, Default)]
pub(super) struct Hecs {
    world: hecs::World,
    /// Each entity's handle, by id. A query looks up every entity's generation, at a cache miss
    /// each. So the tick reads the archetype's slices, and looks up only the dead here.
    handles: Vec<hecs::Entity>,
    dead: Mutex<Vec<(u32, Fate)>>,
}

impl Hecs {
    fn spawn(&mut self, bullets: impl Iterator<Item = Bullet>) {
        for entity in self.world.spawn_batch(bullets.map(|it| (Hot::of(&it), Cold::of(&it)))) {
            let id = entity.id() as usize;
            self.handles.resize(self.handles.len().max(id + 1), entity);
            self.handles[id] = entity;
        }
    }
}

pub(super) fn tick(
    mut hecs: ResMut<Hecs>,
    mut storm: ResMut<Storm>,
    mut ship: ResMut<LabShip>,
    mut totals: ResMut<RivalTotals>,
    strategy: Res<Strategy>,
) {
    let Hecs { world, handles, dead } = &mut *hecs;
    let (rule, before) = (storm.rule, world.len() as usize);
    let (shared, chunk) = (&*dead, strategy.chunk_rows());
    for archetype in world.archetypes() {
        let (Some(mut hot), Some(cold)) = (archetype.get::<&mut Hot>(), archetype.get::<&Cold>())
        else {
            continue;
        };
        let chunks =
            hot.chunks_mut(chunk).zip(cold.chunks(chunk)).zip(archetype.ids().chunks(chunk));
        parallel::for_each(strategy.threads_for(before * 4), chunks, |((hot, cold), ids)| {
            let mut died = Vec::with_capacity(chunk / 64);
            with_step!(rule, |step| strategy.kernel.vectorize(
                #[inline(always)]
                || {
                    for ((hot, cold), id) in hot.iter_mut().zip(cold).zip(ids) {
                        let fate = step.apply(hot, || cold.style);
                        if fate != Fate::Lives {
                            died.push((*id, fate));
                        }
                    }
                }
            ));
            shared.lock().unwrap_or_else(PoisonError::into_inner).extend(died);
        });
    }

    let dead = dead.get_mut().unwrap_or_else(PoisonError::into_inner);
    let died = dead.len();
    for (id, fate) in dead.drain(..) {
        ship.hits += u64::from(fate == Fate::HitsShip);
        world.despawn(handles[id as usize]).expect("a tick lists each entity once");
    }
    let newborns = storm.newborns(before - died);
    totals.record(before, died, newborns.len());
    hecs.spawn(newborns);
}

pub(super) struct HecsStore;

impl Store for HecsStore {
    fn create(&self, world: &mut World, room: usize) {
        let mut hecs = Hecs::default();
        hecs.world.reserve::<(Hot, Cold)>(room as u32);
        world.insert_resource(hecs);
    }

    fn append(&self, world: &mut World, bullets: &[Bullet]) {
        world.resource_mut::<Hecs>().spawn(bullets.iter().copied());
    }

    fn destroy(&self, world: &mut World) {
        world.remove_resource::<Hecs>();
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
