//! Setting up and walking a ring of bullets, each of which names the next.

use super::{
    bullet::Bullet,
    loops::chain::{Node, follow},
    race::Race,
};

const HOPS: usize = 1 << 16;

/// Its calls add up to whole laps of any ring of 2ⁿ bullets, up to 64 MiB of them. So rings with
/// the same bullets give the same sum, and yet no call has to go all the way round the largest.
pub(super) const RACE: Race = Race::warm(HOPS);

pub(super) fn nodes(seed: usize, count: usize) -> Vec<Node> {
    Bullet::many(seed, count).map(|bullet| Node { bullet, next: [0; 2] }).collect()
}

/// Joins the nodes in `order` into the ring that is numbered `ring`.
pub(super) fn link(nodes: &mut [Node], ring: usize, order: &[u32]) {
    for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
        nodes[from as usize].next[ring] = to;
    }
}

/// Each call goes on from where the last one stopped. Node 0 must be in the ring.
pub(super) fn walker(nodes: &[Node], ring: usize) -> impl FnMut() -> u64 {
    let mut at = 0;
    move || follow(nodes, ring, &mut at, HOPS as u32)
}
