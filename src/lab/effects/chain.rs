//! Setting up and walking a ring of bullets, each of which names the next.

use super::{
    bullet::Bullet,
    loops::chain::{Node, follow},
    race::{Finish, Race},
};

/// How many links one call of a variant follows.
pub(super) const HOPS: usize = 1 << 16;
/// This many calls make whole laps of any ring of 2ⁿ bullets, up to 64 MiB. Rings with the same
/// bullets then give the same sum, and yet no one call has to go all the way round the largest.
pub(super) const CALLS_IN_LAP: usize = 16;
pub(super) const RACE: Race = Race::warm(HOPS);

/// Runs `race`, and then lets each variant finish its lap, however many calls the clock needed.
pub(super) fn run_laps(race: Race, variants: [&mut dyn FnMut() -> u64; 2]) -> Vec<Finish> {
    let mut counted = variants.map(|variant| (variant, 0_usize));
    let [mut first, mut second] = counted.each_mut().map(|(variant, calls)| {
        move || {
            *calls += 1;
            variant()
        }
    });
    let mut finishes = race.run([&mut first, &mut second]);
    for (finish, (variant, calls)) in finishes.iter_mut().zip(counted) {
        let rest = calls..calls.next_multiple_of(CALLS_IN_LAP);
        finish.checksum += rest.map(|_| variant()).sum::<u64>();
    }
    finishes
}

pub(super) fn nodes(seed: usize, count: usize) -> Vec<Node> {
    Bullet::many(seed, count).map(|bullet| Node { bullet, next: [0; 2] }).collect()
}

/// Joins the nodes in `order` into the ring that is numbered `ring`.
pub(super) fn link(nodes: &mut [Node], ring: usize, order: &[u32]) {
    for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
        nodes[from as usize].next[ring] = to;
    }
}

/// Returns a function that walks on from where its last call stopped. Node 0 must be in the ring.
pub(super) fn walker(nodes: &[Node], ring: usize) -> impl FnMut() -> u64 {
    let mut at = 0;
    move || follow(nodes, ring, &mut at, HOPS as u32)
}
