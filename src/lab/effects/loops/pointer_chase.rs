use super::chain::Node;

/// Every address is known in advance, so many reads overlap.
pub fn look_up(all: &[Node], rows: &[u32]) -> u64 {
    let mut total = 0;
    for &row in rows {
        total += all[row as usize].bullet.distance();
    }
    total
}
