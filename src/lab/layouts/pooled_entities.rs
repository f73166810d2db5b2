//! `pooled-entities`: a dead entity is only flagged, and the next newborn is written over it.

use bevy::{
    ecs::query::{QueryItem, ROQueryItem},
    prelude::*,
};

use super::{
    Access, Cold, RivalTotals, SpriteLook,
    entities::{Bullets, Deaths, Kind, move_all},
};
use crate::{
    bullets::{Bullet, Strategy},
    lab::{
        LabShip, Storm,
        storm::{Fate, Hot},
    },
};

/// A flag, because a marker component would move the entity between archetypes at each death.
#[derive(Component)]
pub(super) struct Alive(bool);

pub(super) struct Pooled;

impl Kind for Pooled {
    type Moving = (&'static mut Hot, &'static mut Alive);
    type Parts = (Hot, Cold, Alive);

    #[inline]
    fn parts(bullet: &Bullet, _: &SpriteLook) -> Self::Parts {
        (Hot::of(bullet), Cold::of(bullet), Alive(true))
    }

    fn hot((hot, _): ROQueryItem<Self::Moving>) -> Hot {
        *hot
    }

    #[inline(always)]
    fn update(
        (mut hot, mut alive): QueryItem<Self::Moving>,
        step: impl FnOnce(&mut Hot) -> Fate,
    ) -> Fate {
        let fate = if alive.0 { step(hot.bypass_change_detection()) } else { Fate::Lives };
        if fate != Fate::Lives {
            alive.bypass_change_detection().0 = false;
        }
        fate
    }

    fn trace((hot, alive): ROQueryItem<Self::Moving>, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(alive), Access::of(hot)][..1 + usize::from(alive.0)]);
    }

    #[inline(always)]
    fn is_alive((_, alive): ROQueryItem<Self::Moving>) -> bool {
        alive.0
    }
}

pub(super) fn tick(
    mut bullets: Bullets<Pooled>,
    mut commands: Commands,
    mut storm: ResMut<Storm>,
    mut ship: ResMut<LabShip>,
    mut totals: ResMut<RivalTotals>,
    strategy: Res<Strategy>,
    look: Res<SpriteLook>,
    mut dead: Local<Deaths>,
    mut free: Local<Vec<Entity>>,
) {
    // The free list may be left from an earlier run, whose entities have all been despawned.
    if free.last().is_some_and(|&entity| !bullets.contains(entity)) {
        free.clear();
    }
    let (before, spare) = (totals.alive, free.len());
    move_all::<Pooled>(&mut bullets, storm.rule, &strategy, &mut totals, &dead);
    for (entity, fate) in dead.iter_mut().flat_map(|list| list.drain(..)) {
        ship.hits += u64::from(fate == Fate::HitsShip);
        free.push(entity);
    }
    let died = free.len() - spare;
    let mut newborns = storm.newborns(before - died).map(|it| Pooled::parts(&it, &look));
    totals.record(before, died, newborns.len());
    let kept = free.len().saturating_sub(newborns.len());
    for (entity, parts) in free.drain(kept..).zip(&mut newborns) {
        if let Ok((_, (mut hot, mut alive), mut cold)) = bullets.get_mut(entity) {
            *hot.bypass_change_detection() = parts.0;
            *cold.bypass_change_detection() = parts.1;
            *alive.bypass_change_detection() = parts.2;
        }
    }
    if newborns.len() > 0 {
        commands.spawn_batch(newborns.collect::<Vec<_>>());
    }
}
