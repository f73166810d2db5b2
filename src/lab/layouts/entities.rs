//! An entity for each bullet, spawned in batches and despawned through `Commands`.

use std::marker::PhantomData;

use bevy::{
    ecs::{
        batching::BatchingStrategy,
        bundle::NoBundleEffect,
        query::{QueryData, QueryItem, ROQueryItem},
    },
    platform::time::Instant,
    prelude::*,
    utils::Parallel,
};

use super::{Cold, RivalTotals, SpriteLook, Store};
use crate::{
    bullets::{Bullet, Strategy, TickClock},
    lab::{
        LabShip, Storm,
        layouts::Access,
        storm::{Fate, Hot, Rule, Step, with_step},
    },
    render::{Layers, Rows, SyncInputs},
};

/// What `entities`, `pooled-entities` and `sprites` do differently.
pub(super) trait Kind: Send + Sync + 'static {
    /// The components that hold the hot fields.
    type Moving: QueryData;
    type Parts: Bundle<Effect: NoBundleEffect>;

    fn parts(bullet: &Bullet, look: &SpriteLook) -> Self::Parts;
    fn hot(moving: ROQueryItem<Self::Moving>) -> Hot;
    fn update(moving: QueryItem<Self::Moving>, step: impl FnOnce(&mut Hot) -> Fate) -> Fate;
    fn trace(moving: ROQueryItem<Self::Moving>, each: &mut dyn FnMut(&[Access]));

    #[inline(always)]
    fn is_alive(_: ROQueryItem<Self::Moving>) -> bool {
        true
    }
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

pub(super) type Bullets<'w, 's, K> =
    Query<'w, 's, (Entity, <K as Kind>::Moving, &'static mut Cold)>;
/// The entities that died in this tick, in a list for each thread.
pub(super) type Deaths = Parallel<Vec<(Entity, Fate)>>;

pub(super) fn move_all<K: Kind>(
    bullets: &mut Bullets<K>,
    rule: Rule,
    strategy: &Strategy,
    totals: &mut RivalTotals,
    dead: &Deaths,
) {
    #[inline(always)]
    fn move_one<K: Kind, const PULLS: bool, const BLASTS: bool>(
        (entity, moving, cold): (Entity, QueryItem<K::Moving>, Mut<Cold>),
        step: &Step<PULLS, BLASTS>,
        dead: &Deaths,
    ) {
        let fate = K::update(
            moving,
            #[inline(always)]
            |hot| step.apply(hot, || cold.style),
        );
        if fate != Fate::Lives {
            note_death(dead, entity, fate);
        }
    }
    let started = Instant::now();
    // Bevy's parallel iteration takes the whole pool, so here threads are on or off. Its loop is
    // Bevy's own, and cannot be given another instruction set.
    let is_threaded = strategy.threads_for(totals.alive * 4) > 1;
    with_step!(rule, |step| match is_threaded {
        true => bullets.par_iter_mut().for_each(move |it| move_one::<K, _, _>(it, &step, dead)),
        false => strategy.kernel.vectorize(
            #[inline(always)]
            || bullets.iter_mut().for_each(|it| move_one::<K, _, _>(it, &step, dead))
        ),
    });
    totals.moving = started.elapsed();
}

pub(super) fn tick<K: Kind>(
    mut bullets: Bullets<K>,
    mut commands: Commands,
    mut storm: ResMut<Storm>,
    mut ship: ResMut<LabShip>,
    mut totals: ResMut<RivalTotals>,
    strategy: Res<Strategy>,
    look: Res<SpriteLook>,
    mut dead: Local<Deaths>,
) {
    let before = totals.alive;
    move_all::<K>(&mut bullets, storm.rule, &strategy, &mut totals, &dead);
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
fn note_death(dead_lists: &Deaths, entity: Entity, fate: Fate) {
    dead_lists.borrow_local_mut().push((entity, fate));
}

pub(super) fn draw<K: Kind>(
    bullets: Query<(<K::Moving as QueryData>::ReadOnly, &Hot, &Cold)>,
    inputs: Res<SyncInputs>,
    clock: Res<TickClock>,
    totals: Res<RivalTotals>,
    mut layers: ResMut<Layers>,
) {
    inputs.fill(&mut layers, &Rows::outside_table::<K>(totals.alive, clock.now()), |pass| {
        let mut batches = bullets.par_iter();
        if pass.threads == 1 {
            batches = batches.batching_strategy(BatchingStrategy::fixed(usize::MAX));
        }
        batches.for_each_init(
            || None,
            |culler, (moving, hot, cold)| {
                // Bevy does not number its batches, but they lie in order in memory.
                // The box is there because Bevy moves this value for every entity.
                let culler =
                    culler.get_or_insert_with(|| Box::new(pass.culler(Access::of(hot).address)));
                if K::is_alive(moving) {
                    culler.add(hot.position, || cold.style, || cold.join(*hot));
                }
            },
        );
    });
}

pub(super) struct EntityStore<K>(PhantomData<K>);

impl<K> EntityStore<K> {
    pub const IT: Self = Self(PhantomData);
}

impl<K: Kind> Store for EntityStore<K> {
    fn create(&self, _: &mut World, _: usize) {}

    fn append(&self, world: &mut World, bullets: &[Bullet]) {
        let look = world.resource::<SpriteLook>().clone();
        drop(world.spawn_batch(bullets.iter().map(|bullet| K::parts(bullet, &look))));
    }

    fn destroy(&self, world: &mut World) {
        let all: Vec<_> = world.query_filtered::<Entity, With<Cold>>().iter(world).collect();
        for entity in all.into_iter().rev() {
            world.despawn(entity);
        }
    }

    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet)) {
        type Read<K> = <<K as Kind>::Moving as QueryData>::ReadOnly;
        for (moving, again, cold) in world.query::<(Read<K>, Read<K>, &Cold)>().iter(world) {
            if K::is_alive(again) {
                each(cold.join(K::hot(moving)));
            }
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
