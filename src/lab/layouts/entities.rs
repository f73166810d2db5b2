//! An entity for each bullet, spawned in batches and despawned through `Commands`.

use std::marker::PhantomData;

use bevy::{
    ecs::{
        batching::BatchingStrategy,
        bundle::NoBundleEffect,
        query::{QueryData, QueryItem, ROQueryItem},
    },
    prelude::*,
    utils::Parallel,
};

use super::{Cold, RivalTotals, SpriteLook, Store};
use crate::{
    bullets::{Bullet, Strategy, TickClock},
    lab::{
        LabShip, Storm,
        layouts::Access,
        storm::{Fate, Hot},
    },
    render::{Layers, Rows, SyncInputs},
};

/// What `entities` and `sprites` do differently.
pub(super) trait Kind: Send + Sync + 'static {
    /// The components that hold the hot fields.
    type Moving: QueryData;
    type Parts: Bundle<Effect: NoBundleEffect>;

    fn parts(bullet: &Bullet, look: &SpriteLook) -> Self::Parts;
    fn hot(moving: ROQueryItem<Self::Moving>) -> Hot;
    fn update(moving: QueryItem<Self::Moving>, step: impl FnOnce(&mut Hot) -> Fate) -> Fate;
    fn trace(moving: ROQueryItem<Self::Moving>, each: &mut dyn FnMut(&[Access]));
}

/// Two small components, and no change ticks written.
pub(super) struct Lean;

impl Kind for Lean {
    type Moving = &'static mut Hot;
    type Parts = (Hot, Cold);

    #[inline]
    fn parts(bullet: &Bullet, _: &SpriteLook) -> (Hot, Cold) {
        (Hot::of(bullet), Cold::of(bullet))
    }

    fn hot(hot: ROQueryItem<Self::Moving>) -> Hot {
        *hot
    }

    #[inline(always)]
    fn update(mut hot: QueryItem<Self::Moving>, step: impl FnOnce(&mut Hot) -> Fate) -> Fate {
        step(hot.bypass_change_detection())
    }

    fn trace(hot: ROQueryItem<Self::Moving>, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(hot)]);
    }
}

pub(super) fn tick<K: Kind>(
    mut bullets: Query<(Entity, K::Moving, &Cold)>,
    mut commands: Commands,
    (mut storm, mut ship, mut totals): (ResMut<Storm>, ResMut<LabShip>, ResMut<RivalTotals>),
    (strategy, look): (Res<Strategy>, Res<SpriteLook>),
    mut dead: Local<Parallel<Vec<(Entity, Fate)>>>,
) {
    let (rule, before, dead_lists) = (storm.rule, totals.alive, &*dead);
    let step = move |(entity, moving, cold): (Entity, QueryItem<K::Moving>, &Cold)| {
        let fate = K::update(moving, |hot| rule.step(hot, || cold.style));
        if fate != Fate::Lives {
            note_death(dead_lists, entity, fate);
        }
    };
    // Bevy's parallel iteration takes the whole pool, so here threads are on or off.
    if strategy.threads_for(before * 4) > 1 {
        bullets.par_iter_mut().for_each(step);
    } else {
        bullets.iter_mut().for_each(step);
    }

    let mut died = 0;
    for (entity, fate) in dead.iter_mut().flat_map(|list| list.drain(..)) {
        ship.hits += u64::from(fate == Fate::HitsShip);
        died += 1;
        commands.entity(entity).despawn();
    }
    let newborns: Vec<_> = storm.newborns(before - died).map(|it| K::parts(&it, &look)).collect();
    totals.record(before, died, newborns.len());
    commands.spawn_batch(newborns);
}

#[cold]
fn note_death(dead_lists: &Parallel<Vec<(Entity, Fate)>>, entity: Entity, fate: Fate) {
    dead_lists.borrow_local_mut().push((entity, fate));
}

pub(super) fn draw_lean(
    bullets: Query<(&Hot, &Cold)>,
    (inputs, clock, totals): (Res<SyncInputs>, Res<TickClock>, Res<RivalTotals>),
    mut layers: ResMut<Layers>,
) {
    inputs.fill(&mut layers, &Rows::outside_table::<Lean>(totals.alive, clock.now()), |pass| {
        let mut batches = bullets.par_iter();
        if pass.threads == 1 {
            batches = batches.batching_strategy(BatchingStrategy::fixed(usize::MAX));
        }
        batches.for_each_init(
            || None,
            |culler, (hot, cold)| {
                // Bevy does not number its batches, but they lie in order in memory.
                // The box is there because Bevy moves this value for every entity.
                let culler =
                    culler.get_or_insert_with(|| Box::new(pass.culler(Access::of(hot).address)));
                culler.add(hot.position, || cold.style, || cold.join(*hot));
            },
        );
    });
}

pub(super) struct EntityStore<K>(PhantomData<K>);

impl<K> EntityStore<K> {
    pub const IT: Self = Self(PhantomData);
}

impl<K: Kind> Store for EntityStore<K> {
    fn load(&self, world: &mut World, bullets: &[Bullet], _: usize) {
        let look = world.resource::<SpriteLook>().clone();
        drop(world.spawn_batch(bullets.iter().map(|bullet| K::parts(bullet, &look))));
        world.resource_mut::<RivalTotals>().alive = bullets.len();
    }

    fn unload(&self, world: &mut World) {
        let all: Vec<_> = world.query_filtered::<Entity, With<Cold>>().iter(world).collect();
        for entity in all.into_iter().rev() {
            world.despawn(entity);
        }
        world.resource_mut::<RivalTotals>().alive = 0;
    }

    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet)) {
        for (moving, cold) in world.query::<(K::Moving, &Cold)>().iter(world) {
            each(cold.join(K::hot(moving)));
        }
    }

    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access])) {
        world.query::<K::Moving>().iter(world).for_each(|moving| K::trace(moving, each));
    }

    fn allocated_bytes(&self, world: &mut World) -> usize {
        use bevy::ecs::{
            archetype::ArchetypeEntity, component::ComponentTicks, entity::EntityLocation,
        };
        let Some(any) = world.query_filtered::<Entity, With<Cold>>().iter(world).next() else {
            return 0;
        };
        let entity = world.entity(any);
        let infos =
            entity.archetype().components().filter_map(|id| world.components().get_info(id));
        let components: usize =
            infos.map(|info| info.layout().size() + size_of::<ComponentTicks>()).sum();
        let bookkeeping = size_of::<(Entity, ArchetypeEntity, EntityLocation)>();
        let table = &world.storages().tables[entity.archetype().table_id()];
        table.entity_capacity() * (components + bookkeeping)
    }
}
