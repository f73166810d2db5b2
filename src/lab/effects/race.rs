//! Timing variants against each other.

use crate::lab::{
    spread::Spread,
    timing::{pass_seconds, passes_in_sample},
};

#[derive(Clone, Copy)]
pub(super) struct Race {
    /// How many bullets one call of a variant handles.
    pub items: usize,
    pub rounds: usize,
    /// Whether an untimed call comes before each timed one, to refill the caches.
    pub warm: bool,
}

/// What one variant cost, and what it computed.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub ns_per_item: Spread,
    pub checksum: u64,
}

impl Race {
    pub const fn warm(items: usize) -> Self {
        Self { items, rounds: 8, warm: true }
    }

    /// Each variant's nanoseconds for a bullet. The variants take turns, so that a busy
    /// moment on the machine slows all alike.
    pub fn time<const N: usize>(self, mut variants: [&mut dyn FnMut(); N]) -> [Spread; N] {
        let mut samples = [const { Vec::new() }; N];
        // A sample of many passes is steady already, and a browser's page freezes during the race.
        let rounds = if passes_in_sample(self.items) > 1 { 3 } else { self.rounds };
        for _ in 0..rounds {
            for (variant, samples) in variants.iter_mut().zip(&mut samples) {
                if self.warm {
                    variant();
                }
                samples.push(pass_seconds(self.items, variant));
            }
        }
        samples.map(|samples| Spread::of(samples).scaled(1e9 / self.items as f64))
    }

    /// Times variants that return a total. A checksum is the sum of the totals of every call.
    pub fn run<const N: usize>(self, variants: [&mut dyn FnMut() -> u64; N]) -> Vec<Finish> {
        let mut sums = variants.map(|variant| (variant, 0));
        let mut calls = sums.each_mut().map(|(variant, sum)| move || *sum += variant());
        let ns = self.time(calls.each_mut().map(|call| call as &mut dyn FnMut()));
        finishes(ns, sums.map(|(_, sum)| sum))
    }
}

pub(super) fn finishes<const N: usize>(ns: [Spread; N], checksums: [u64; N]) -> Vec<Finish> {
    let finish = |(ns_per_item, checksum)| Finish { ns_per_item, checksum };
    ns.into_iter().zip(checksums).map(finish).collect()
}
