//! `retain`: a `Vec` of structs, which one `retain_mut` moves, judges and compacts.

use bevy::prelude::*;

use super::{Access, Cold, RivalTotals, Store};
use crate::{
    bullets::{Bullet, Strategy, TickClock, parallel},
    lab::{
        LabShip, Storm,
        storm::{Fate, Hot, Step, with_step},
    },
    render::{Layers, PIECE, Rows, SyncInputs},
};

#[derive(Resource)]
pub(super) struct Structs(Vec<(Hot, Cold)>);

pub(super) fn tick(
    mut structs: ResMut<Structs>,
    mut storm: ResMut<Storm>,
    mut ship: ResMut<LabShip>,
    mut totals: ResMut<RivalTotals>,
    strategy: Res<Strategy>,
) {
    let (bullets, mut hits) = (&mut structs.0, 0);
    let before = bullets.len();
    with_step!(storm.rule, |step| strategy.kernel.vectorize(
        #[inline(always)]
        || bullets.retain_mut(
            #[inline(always)]
            |(hot, cold)| {
                let fate = step.apply(hot, || cold.style);
                if fate == Fate::HitsShip {
                    hits += 1;
                }
                fate == Fate::Lives
            }
        )
    ));
    ship.hits += hits;
    let newborns = storm.newborns(bullets.len());
    totals.record(before, before - bullets.len(), newborns.len());
    bullets.extend(newborns.map(|it| (Hot::of(&it), Cold::of(&it))));
}

pub(super) fn draw(
    structs: Res<Structs>,
    inputs: Res<SyncInputs>,
    clock: Res<TickClock>,
    mut layers: ResMut<Layers>,
) {
    inputs.fill(
        &mut layers,
        &Rows::outside_table::<Structs>(structs.0.len(), clock.now()),
        |pass| {
            parallel::for_each(
                pass.threads,
                structs.0.chunks(PIECE).enumerate().rev(),
                |(order, piece)| {
                    let mut culler = pass.culler(order);
                    for (hot, cold) in piece {
                        culler.add(hot.position, || cold.style, || cold.join(*hot));
                    }
                },
            );
        },
    );
}

pub(super) struct RetainStore;

impl Store for RetainStore {
    fn create(&self, world: &mut World, room: usize) {
        world.insert_resource(Structs(Vec::with_capacity(room)));
    }

    fn append(&self, world: &mut World, bullets: &[Bullet]) {
        let structs = bullets.iter().map(|it| (Hot::of(it), Cold::of(it)));
        world.resource_mut::<Structs>().0.extend(structs);
    }

    fn destroy(&self, world: &mut World) {
        world.remove_resource::<Structs>();
    }

    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet)) {
        world.resource::<Structs>().0.iter().for_each(|&(hot, cold)| each(cold.join(hot)));
    }

    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access])) {
        world.resource::<Structs>().0.iter().for_each(|bullet| each(&[Access::of(bullet)]));
    }

    fn allocated_bytes(&self, world: &mut World) -> usize {
        world.resource::<Structs>().0.capacity() * size_of::<(Hot, Cold)>()
    }
}
