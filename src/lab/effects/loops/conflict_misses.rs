use super::Bullet;

/// Both variants run this, over the same bullets. A padded grid has one
/// unused bullet at the end of each row, so its stride is one more.
pub fn fly_by_column(grid: &mut [Bullet], width: usize, stride: usize) {
    for column in 0..width {
        for row in grid.chunks_exact_mut(stride) {
            row[column].fly();
        }
    }
}
