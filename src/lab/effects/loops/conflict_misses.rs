/// Both variants run this, over the same counts. A padded grid has
/// one unused cell at the end of each row, so its stride is one more.
pub fn down_columns(cells: &[u32], width: usize, stride: usize) -> u64 {
    let mut total = 0;
    for column in 0..width {
        for row in cells.chunks_exact(stride) {
            total += u64::from(row[column]);
        }
    }
    total
}
