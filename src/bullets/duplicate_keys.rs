//! Giving different keys to rows that were born alike, so that they do not share a fate.

use bytemuck::bytes_of;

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
    let read = |table: &Table<S>, row: u32| {
        let (columns, index) = table.locate(row as usize);
        S::read(columns, index)
    };
    for same_key in found.chunk_by_mut(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        // By their values, because the order in which they were spawned depends on the mode.
        same_key
            .sort_unstable_by(|a, b| bytes_of(&read(table, a.1)).cmp(bytes_of(&read(table, b.1))));
        let motion = |row: S| (row.as_bullet().position(), row.as_bullet().velocity());
        for (nth, pair) in (1_u32..).zip(same_key.windows(2)) {
            let ((key, row), earlier) = (pair[1], read(table, pair[0].1));
            let value = read(table, row);
            // Rows that differ may share a key by chance, and those keep it.
            if motion(value) == motion(earlier) {
                let (columns, index) = table.locate_mut(row as usize);
                value.with_key(key.child(!nth)).write(columns, index);
            }
        }
    }
}
