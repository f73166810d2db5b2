use super::Bullet;

/// One cache line. It is in two rings, linked in different orders.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Node {
    pub bullet: Bullet,
    pub next: [u32; 2],
}

/// No read can start until the one before it has arrived.
pub fn follow(all: &[Node], ring: usize, at: &mut u32, n: u32) -> u64 {
    let mut total = 0;
    for _ in 0..n {
        let node = &all[*at as usize];
        total += node.bullet.distance();
        *at = node.next[ring];
    }
    total
}
