//! The run's patterns, as assets that an `Emitter` can fire.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    bullets::Key,
    game::{Content, Run},
    pattern::{Bulletml, Emitter},
};

/// A handle to each pattern, under the name that stage files give it.
#[derive(Resource, Clone)]
pub(crate) struct Patterns(BTreeMap<String, Handle<Bulletml>>);

impl Patterns {
    /// Call it at the start of each run, because a replay brings patterns of its own.
    pub fn insert(world: &mut World) {
        let handles = world.resource_scope(|world, mut assets: Mut<Assets<Bulletml>>| {
            let patterns = world.resource::<Content>().patterns();
            patterns.map(|(name, pattern)| (name.clone(), assets.add(pattern.clone()))).collect()
        });
        world.insert_resource(Self(handles));
    }

    /// An emitter that fires the pattern once, at the run's difficulty.
    pub(super) fn emitter(&self, name: &str, run: &Run, key: Key, mirrored: bool) -> Emitter {
        let mut emitter = Emitter::new(self.0[name].clone());
        (emitter.rank, emitter.key) = (run.rank, Some(key));
        (emitter.repeats, emitter.mirrored) = (false, mirrored);
        emitter
    }
}
