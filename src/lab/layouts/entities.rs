//! An entity for each bullet, spawned in batches and despawned through `Commands`.

use std::marker::PhantomData;

use bevy::{
    ecs::{bundle::NoBundleEffect, component::Mutable},
    prelude::*,
    utils::Parallel,
};

use super::{Cold, RivalTotals, SpriteLook, Store};
use crate::{
    bullets::{Bullet, Layer, Strategy},
    lab::{
        LabShip, Storm,
        layouts::Access,
        storm::{Fate, Hot},
    },
    render::{Layers, SyncInputs},
};

/// What `entities` and `sprites` do differently.
pub(super) trait Kind: Send + Sync + 'static {
    /// The component that holds the position.
    type Place: Component<Mutability = Mutable>;
    /// The component that holds any other hot fields.
    type Flight: Component;
    type Parts: Bundle<Effect: NoBundleEffect>;

    fn parts(bullet: &Bullet, look: &SpriteLook) -> Self::Parts;
    fn hot(place: &Self::Place, flight: &Self::Flight) -> Hot;
    fn move_to(place: &mut Mut<'_, Self::Place>, position: Vec2);
    fn trace(place: &Self::Place, flight: &Self::Flight, each: &mut dyn FnMut(&[Access]));
}

/// Two small components, and no change ticks written.
pub(super) struct Lean;

impl Kind for Lean {
    type Place = Hot;
    type Flight = Cold;
    type Parts = (Hot, Cold);

    #[inline]
    fn parts(bullet: &Bullet, _: &SpriteLook) -> (Hot, Cold) {
        (Hot::of(bullet), Cold::of(bullet))
    }

    #[inline(always)]
    fn hot(hot: &Hot, _: &Cold) -> Hot {
        *hot
    }

    #[inline(always)]
    fn move_to(hot: &mut Mut<'_, Hot>, position: Vec2) {
        hot.bypass_change_detection().position = position;
    }

    fn trace(hot: &Hot, _: &Cold, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(hot)]);
    }
}

type Flying<'a, K> = (Entity, &'a mut <K as Kind>::Place, &'a <K as Kind>::Flight, &'a Cold);

pub(super) fn tick<K: Kind>(
    mut bullets: Query<Flying<K>>,
    mut commands: Commands,
    (mut storm, mut ship, mut totals): (ResMut<Storm>, ResMut<LabShip>, ResMut<RivalTotals>),
    (strategy, look): (Res<Strategy>, Res<SpriteLook>),
    mut dead: Local<Parallel<Vec<(Entity, Fate)>>>,
) {
    let (rule, before, dead_lists) = (storm.rule, totals.alive, &*dead);
    let step =
        move |(entity, mut place, flight, cold): (Entity, Mut<K::Place>, &K::Flight, &Cold)| {
            let mut hot = K::hot(&place, flight);
            let fate = rule.step(&mut hot, || cold.style);
            K::move_to(&mut place, hot.position);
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
    inputs: Res<SyncInputs>,
    mut layers: ResMut<Layers>,
) {
    inputs.fill(&mut layers, Layer::bullets(), |culler| {
        bullets.iter().for_each(|(hot, cold)| culler.add(hot.position, || cold.join(*hot)));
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
        for (place, flight, cold) in world.query::<(&K::Place, &K::Flight, &Cold)>().iter(world) {
            each(cold.join(K::hot(place, flight)));
        }
    }

    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access])) {
        for (place, flight) in world.query::<(&K::Place, &K::Flight)>().iter(world) {
            K::trace(place, flight, each);
        }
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
