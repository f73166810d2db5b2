//! Saving a run's entities in a checkpoint, and removing them when the run ends.

use bevy::prelude::*;

use super::{
    body::Gun,
    boss::{Boss, Twin},
    enemy::Enemy,
    opponent::Opponent,
};
use crate::{
    bullets::Target,
    game::Nest,
    pattern::{Emitter, Scripts},
};

type OfRun = Or<(With<Opponent>, With<Gun>)>;

/// Inserts a copy of one component.
type Insert = Box<dyn Fn(&mut EntityWorldMut) + Send + Sync>;

/// Every component that the game reads.
const COMPONENTS: &[fn(EntityRef) -> Option<Insert>] = &[
    copy::<Transform>,
    copy::<Target>,
    copy::<Opponent>,
    copy::<Enemy>,
    copy::<Boss>,
    copy::<Twin>,
    copy::<Gun>,
    copy::<Nest>,
    copy::<Emitter>,
];

fn copy<C: Component + Clone>(entity: EntityRef) -> Option<Insert> {
    let saved = entity.get::<C>()?.clone();
    Some(Box::new(move |entity| _ = entity.insert(saved.clone())))
}

pub(super) struct SavedEntities(Vec<(Entity, Vec<Insert>)>);

fn entities_of_run(world: &World) -> Vec<Entity> {
    let query = world.try_query_filtered::<Entity, OfRun>();
    query.map(|mut query| query.iter(world).collect()).unwrap_or_default()
}

pub(super) fn save(world: &World) -> SavedEntities {
    let components = |entity| COMPONENTS.iter().filter_map(move |copy| copy(world.entity(entity)));
    SavedEntities(
        entities_of_run(world).into_iter().map(|it| (it, components(it).collect())).collect(),
    )
}

pub(super) fn restore(world: &mut World, saved: &SavedEntities) {
    let replaced = entities_of_run(world);
    for (original, components) in &saved.0 {
        let mut entity = world.spawn_empty();
        components.iter().for_each(|insert| insert(&mut entity));
        let copy = entity.id();
        world.resource_mut::<Scripts>().hand_over(*original, copy);
    }
    // Originals go last, because despawning one would stop the script that its copy takes over.
    replaced.into_iter().for_each(|entity| _ = world.despawn(entity));
}

pub(super) fn remove(world: &mut World) {
    entities_of_run(world).into_iter().for_each(|entity| _ = world.despawn(entity));
    world.resource_mut::<Scripts>().clear();
}
