//! All that a run holds besides its tables, listed once for saving it and for removing it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Arena, Body, Boss, Buffer, Enemy, Hull, Run, Score, Ship, Stats, Stock, autopilot::Autopilot,
    boss::Twin, director::Director, garbage::Garbage, rows::RowCounts, special::Special,
    thrash::Thrash,
};
use crate::{bullets::Target, pattern::Scripts};

pub(super) type Restorer = Arc<dyn Fn(&mut World) + Send + Sync>;

struct Part {
    save: fn(&mut World) -> Restorer,
    remove: fn(&mut World),
}

const PARTS: &[Part] = &[
    resource::<Run>(),
    resource::<Stock>(),
    resource::<Score>(),
    resource::<Stats>(),
    resource::<Ship>(),
    resource::<Arena>(),
    resource::<Director>(),
    resource::<Special>(),
    resource::<Thrash>(),
    resource::<Autopilot>(),
    resource::<Buffer>(),
    resource::<Garbage>(),
    resource::<Body>(),
    resource::<RowCounts>(),
    Part {
        save: save_resource::<Scripts>,
        remove: |world| world.resource_mut::<Scripts>().clear(),
    },
    Part { save: save_hulls, remove: despawn_hulls },
];

pub(super) fn save(world: &mut World) -> Vec<Restorer> {
    PARTS.iter().map(|part| (part.save)(world)).collect()
}

pub(super) fn remove(world: &mut World) {
    PARTS.iter().for_each(|part| (part.remove)(world));
}

const fn resource<R: Resource + Clone>() -> Part {
    Part { save: save_resource::<R>, remove: |world| _ = world.remove_resource::<R>() }
}

fn save_resource<R: Resource + Clone>(world: &mut World) -> Restorer {
    let saved = world.get_resource::<R>().cloned();
    Arc::new(move |world| match saved.clone() {
        Some(saved) => world.insert_resource(saved),
        None => _ = world.remove_resource::<R>(),
    })
}

fn save_hulls(world: &mut World) -> Restorer {
    let mut query = world.query::<(&Hull, &Target, Option<&Enemy>, Option<&Boss>, Has<Twin>)>();
    let copy = |(hull, target, enemy, boss, is_twin): (
        &Hull,
        &Target,
        Option<&Enemy>,
        Option<&Boss>,
        _,
    )| { ((hull.clone(), *target), enemy.cloned(), boss.cloned(), is_twin) };
    let saved: Vec<_> = query.iter(world).map(copy).collect();
    Arc::new(move |world| {
        despawn_hulls(world);
        for (hull, enemy, boss, is_twin) in saved.iter().cloned() {
            let mut entity = world.spawn(hull);
            enemy.into_iter().for_each(|it| _ = entity.insert(it));
            boss.into_iter().for_each(|it| _ = entity.insert(it));
            if is_twin {
                entity.insert(Twin);
            }
        }
    })
}

fn despawn_hulls(world: &mut World) {
    let hulls: Vec<_> = world.query_filtered::<Entity, With<Hull>>().iter(world).collect();
    hulls.into_iter().for_each(|hull| _ = world.despawn(hull));
}
