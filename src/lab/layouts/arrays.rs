//! The array layouts, `packed-rows`, `rows` and `boxed`, in all four modes.
//!
//! Unlike the columns, they keep no id map, and so have a little less work to do.

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use bevy::prelude::*;

use super::{
    RivalTotals, Store,
    objects::{BoxedObject, Element, copy_runs},
};
use crate::{
    bullets::{BLOCK, Bullet, Mode, Removal, RowSet, ShiftTimer, Strategy, TickClock, parallel},
    lab::{
        LabShip, Storm, Workload,
        layouts::Access,
        storm::{Fate, Step, with_step},
    },
    render::{Layers, PIECE, Rows, SyncInputs},
};

/// How many elements ahead to prefetch.
const AHEAD: usize = 32;

#[derive(Resource)]
pub(super) struct Arrays<E: Element> {
    elements: Vec<E>,
    /// The `Aside` of each element, at the same index.
    asides: Vec<E::Aside>,
    inserts: Vec<(E, E::Aside)>,
    despawns: RowSet,
    /// The rows despawned in immediate mode. Cleanup reuses it to list `despawns`.
    holes: Vec<u32>,
    /// How many rows have been scattered over the heap. `None` once the storm has filled.
    aged_rows: Option<usize>,
}

impl<E: Element> Arrays<E> {
    #[inline]
    fn push(&mut self, (element, aside): (E, E::Aside)) {
        self.elements.push(element);
        self.asides.push(aside);
    }

    #[inline]
    fn swap_remove(&mut self, row: usize) {
        self.elements.swap_remove(row);
        self.asides.swap_remove(row);
    }

    /// Scatters only the rows added since the last call, so that no one frame does them all.
    fn age(&mut self) {
        if let Some(aged) = &mut self.aged_rows {
            let first = std::mem::replace(aged, self.elements.len());
            E::scatter(&mut self.elements, first);
        }
    }

    /// Moves the bullets and marks the dead, in parallel if that pays. Returns hits on the ship.
    fn mark<const PULLS: bool, const BLASTS: bool>(
        &mut self,
        step: Step<PULLS, BLASTS>,
        strategy: &Strategy,
    ) -> u64 {
        let (hits, threads) = (AtomicU64::new(0), strategy.threads_for(self.elements.len() * 4));
        let (deaths, verdicts) =
            (AtomicUsize::new(0), self.despawns.words_mut(self.elements.len()));
        let chunk = strategy.chunk_rows();
        let chunks = self.elements.chunks_mut(chunk).zip(self.asides.chunks(chunk));
        let work = chunks.zip(verdicts.chunks_mut(chunk / BLOCK));
        parallel::for_each(threads, work, |((elements, asides), verdicts)| {
            let died = strategy.kernel.vectorize(
                #[inline(always)]
                || {
                    let (step, asides, mut died) = (step, &asides[..elements.len()], 0);
                    for row in 0..elements.len() {
                        elements.get(row + AHEAD).inspect(|later| later.prefetch());
                        let (hot, cold) = elements[row].parts(&asides[row]);
                        let fate = step.apply(hot, || cold.style);
                        if fate != Fate::Lives {
                            verdicts[row / BLOCK] |= 1 << (row % BLOCK);
                            died += 1;
                            if fate == Fate::HitsShip {
                                hits.fetch_add(1, Relaxed);
                            }
                        }
                    }
                    died
                },
            );
            deaths.fetch_add(died, Relaxed);
        });
        self.despawns.count_added(deaths.into_inner());
        hits.into_inner()
    }

    /// Removes the dead as it meets them, last to first. Returns the hits on the ship.
    #[inline(always)]
    fn remove_at_once<const PULLS: bool, const BLASTS: bool>(
        &mut self,
        step: Step<PULLS, BLASTS>,
        strategy: &Strategy,
    ) -> u64 {
        let (mut hits, mut shifting, mut end) = (0, ShiftTimer::default(), self.elements.len());
        while let Some((row, fate)) = next_death(&mut self.elements[..end], &self.asides, &step) {
            hits += u64::from(fate == Fate::HitsShip);
            end = row;
            self.holes.push(row as u32);
            if strategy.removal == Removal::Swap {
                self.swap_remove(row);
            } else if shifting.is_over_budget {
                self.despawns.insert(row);
            } else {
                self.elements.remove(row);
                self.asides.remove(row);
                shifting.count(self.elements.len() - row, strategy.shift_budget);
            }
        }
        hits
    }
}

/// Steps elements from the end until one dies.
#[inline(always)]
fn next_death<E: Element, const PULLS: bool, const BLASTS: bool>(
    elements: &mut [E],
    asides: &[E::Aside],
    step: &Step<PULLS, BLASTS>,
) -> Option<(usize, Fate)> {
    let asides = &asides[..elements.len()];
    for row in (0..elements.len()).rev() {
        elements.get(row.wrapping_sub(AHEAD)).inspect(|later| later.prefetch());
        let (hot, cold) = elements[row].parts(&asides[row]);
        let fate = step.apply(hot, || cold.style);
        if fate != Fate::Lives {
            return Some((row, fate));
        }
    }
    None
}

pub(super) fn tick<E: Element>(
    mut arrays: ResMut<Arrays<E>>,
    mut storm: ResMut<Storm>,
    mut ship: ResMut<LabShip>,
    mut totals: ResMut<RivalTotals>,
    strategy: Res<Strategy>,
) {
    let arrays = &mut *arrays;
    let before = arrays.elements.len();
    let immediate = strategy.mode == Mode::Immediate;
    arrays.holes.clear();
    ship.hits += with_step!(storm.rule, |step| match immediate {
        true => strategy.kernel.vectorize(
            #[inline(always)]
            || arrays.remove_at_once(step, &strategy)
        ),
        false => arrays.mark(step, &strategy),
    });
    let alive = arrays.elements.len() - arrays.despawns.len();
    let newborns = storm.newborns(alive).map(|bullet| E::new(&bullet));
    totals.record(before, before - alive, newborns.len());
    if immediate {
        totals.totals.over_budget += u64::from(!arrays.despawns.is_empty());
        newborns.for_each(|newborn| arrays.push(newborn));
    } else {
        arrays.inserts.extend(newborns);
    }
}

pub(super) fn cleanup<E: Element>(mut arrays: ResMut<Arrays<E>>, strategy: Res<Strategy>) {
    let arrays = &mut *arrays;
    let (mut inserts, mut holes) =
        (std::mem::take(&mut arrays.inserts), std::mem::take(&mut arrays.holes));
    let mut newborns = inserts.drain(..);
    let has_asides = size_of::<E::Aside>() > 0;
    let threads = if has_asides { strategy.threads_for(arrays.elements.len() * 3) } else { 1 };
    arrays.despawns.list(&mut holes);
    if strategy.removal == Removal::Swap {
        let refilled = holes.len().min(newborns.len());
        for (index, (element, aside)) in newborns.by_ref().take(refilled).enumerate() {
            if let Some(&later) = holes.get(index + AHEAD) {
                crate::bullets::prefetch(&arrays.elements, later as usize);
                crate::bullets::prefetch(&arrays.asides, later as usize);
            }
            let hole = holes[index] as usize;
            (arrays.elements[hole], arrays.asides[hole]) = (element, aside);
        }
        holes[refilled..].iter().rev().for_each(|&hole| arrays.swap_remove(hole as usize));
    } else if !holes.is_empty() {
        let Arrays { elements, asides, .. } = arrays;
        let jobs: [&mut (dyn FnMut() + Send); 2] =
            [&mut || E::compact(elements, &holes), &mut || copy_runs(asides, &holes)];
        parallel::for_each(threads, jobs.into_iter(), |job| job());
    }
    newborns.for_each(|newborn| arrays.push(newborn));
    arrays.despawns.clear();
    (arrays.inserts, arrays.holes) = (inserts, holes);
}

/// Scatters the new heap objects after each tick, while the storm fills.
pub(super) fn age_heap(
    mut arrays: ResMut<Arrays<BoxedObject>>,
    workload: Res<Workload>,
    storm: Res<Storm>,
) {
    if workload.aged_heap {
        arrays.age();
    }
    arrays.aged_rows.take_if(|_| storm.is_filled());
}

pub(super) fn draw<E: Element>(
    arrays: Res<Arrays<E>>,
    inputs: Res<SyncInputs>,
    clock: Res<TickClock>,
    mut layers: ResMut<Layers>,
) {
    let rows = Rows::outside_table::<E>(arrays.elements.len(), clock.now());
    inputs.fill(&mut layers, &rows, |pass| {
        let pieces = arrays.elements.chunks(PIECE).zip(arrays.asides.chunks(PIECE)).enumerate();
        parallel::for_each(pass.threads, pieces.rev(), |(order, (elements, asides))| {
            let mut culler = pass.culler(order);
            pass.kernel.vectorize(
                #[inline(always)]
                || {
                    for (row, (element, aside)) in elements.iter().zip(asides).enumerate() {
                        elements.get(row + AHEAD).inspect(|later| later.prefetch());
                        let (hot, cold) = (element.hot(), || element.cold(aside));
                        culler.add(hot.position, || cold().style, || cold().join(*hot));
                    }
                },
            );
        });
    });
}

pub(super) struct ArrayStore<E>(PhantomData<E>);

impl<E> ArrayStore<E> {
    pub const IT: Self = Self(PhantomData);
}

impl<E: Element> Store for ArrayStore<E> {
    fn create(&self, world: &mut World, room: usize) {
        world.insert_resource(Arrays::<E> {
            elements: Vec::with_capacity(room),
            asides: Vec::with_capacity(room),
            inserts: Vec::new(),
            despawns: RowSet::default(),
            holes: Vec::new(),
            aged_rows: Some(0),
        });
    }

    fn append(&self, world: &mut World, bullets: &[Bullet]) {
        let is_aged = world.resource::<Workload>().aged_heap;
        let mut arrays = world.resource_mut::<Arrays<E>>();
        bullets.iter().for_each(|bullet| arrays.push(E::new(bullet)));
        if is_aged {
            arrays.age();
        }
    }

    fn destroy(&self, world: &mut World) {
        E::free(world.remove_resource::<Arrays<E>>().map(|it| it.elements).unwrap_or_default());
    }

    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet)) {
        let arrays = world.resource::<Arrays<E>>();
        for (element, aside) in arrays.elements.iter().zip(&arrays.asides) {
            each(element.cold(aside).join(*element.hot()));
        }
    }

    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access])) {
        world.resource::<Arrays<E>>().elements.iter().for_each(|element| element.trace(each));
    }

    fn despawned(&self, world: &World) -> Option<Vec<u32>> {
        let arrays = world.resource::<Arrays<E>>();
        let mut rows = arrays.holes.clone();
        if rows.is_empty() {
            arrays.despawns.list(&mut rows);
        }
        Some(rows)
    }

    fn allocated_bytes(&self, world: &mut World) -> usize {
        let arrays = world.resource::<Arrays<E>>();
        let slots = arrays.elements.capacity() + arrays.inserts.capacity();
        slots * (size_of::<E>() + size_of::<E::Aside>()) + arrays.elements.len() * E::HEAP_BYTES
    }
}
