//! Giving different keys to rows that were born alike, so that they do not share a fate.

use super::{Key, Projectile, Table, macro_support::launch_key};

/// Call it before the buffer is applied. `found` is scratch.
pub(super) fn separate_duplicates<S: Projectile>(
    table: &mut Table<S>,
    found: &mut Vec<(Key, u32)>,
) {
    if table.keeps_duplicate_keys {
        return;
    }
    found.clear();
    let (len, inserts) = (table.len(), &table.buffer.inserts);
    let newborns =
        [(table.columns(), table.acting..len, 0), (inserts.columns(), 0..inserts.len(), len)];
    for (columns, rows, offset) in newborns {
        let (first, born) = (offset + rows.start, S::common(columns).span(rows));
        for row in 0..born.x.len() {
            let it = born.bullet(row);
            // A key that its spawner chose is left alone.
            let is_default = it.key == launch_key(it.born, it.position(), it.velocity());
            if is_default && !table.buffer.despawns.contains(first + row) {
                found.push((it.key, (first + row) as u32));
            }
        }
    }
    found.sort_unstable();
    for same_key in found.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        let read = |&(_, row): &(Key, u32)| {
            let (columns, index) = table.locate(row as usize);
            (S::read(columns, index), row as usize)
        };
        // By their values, because the order in which they were spawned depends on the mode.
        let mut rows: Vec<_> = same_key.iter().map(read).collect();
        rows.sort_by(|a, b| bytemuck::bytes_of(&a.0).cmp(bytemuck::bytes_of(&b.0)));
        let motion = |row: S| (row.as_bullet().position(), row.as_bullet().velocity());
        for alike in rows.chunk_by(|a, b| motion(a.0) == motion(b.0)) {
            for (nth, &(value, row)) in (1_u32..).zip(&alike[1..]) {
                let (columns, index) = table.locate_mut(row);
                value.with_key(same_key[0].0.child(!nth)).write(columns, index);
            }
        }
    }
}
