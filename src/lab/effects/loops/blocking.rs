pub const SIDE: usize = 2_000;

/// Turns a square grid on its side, one tile at a time.
/// "Whole rows" runs this too, with a tile as large as the grid.
pub fn transpose(from: &[u32], to: &mut [u32], tile: usize) {
    for top in (0..SIDE).step_by(tile) {
        for left in (0..SIDE).step_by(tile) {
            for y in top..SIDE.min(top + tile) {
                for x in left..SIDE.min(left + tile) {
                    to[x * SIDE + y] = from[y * SIDE + x];
                }
            }
        }
    }
}
