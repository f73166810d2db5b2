//! Cleanup: applies a mutation buffer to its table in bulk. It removes the despawned rows, appends
//! the spawned ones, and then repairs the id map.
//!
//! Read `apply_plainly` first, which does that a row at a time. The rest does it faster, a column at
//! a time: `compact` keeps the rows in order, and `fill_holes` does not.

use bevy::prelude::*;

use super::{
    BLOCK, Column, Key, MutationBuffer, Projectile, Removal, Schema, Strategy, Table,
    duplicate_keys::separate_duplicates, grid::sorting, kernels, parallel,
};

/// The reference that the tests compare `cleanup` with. It keeps the order, as `Removal::Ordered` does.
#[cfg(test)]
pub(super) fn apply_plainly<S: Schema>(table: &mut Table<S>) {
    let buffer = std::mem::take(&mut table.buffer);
    let (len, mut new_rows) = (table.len(), Vec::new());
    // Remove: slide each survivor down over the despawned rows before it.
    let mut kept = 0;
    for row in 0..len {
        let survives = !buffer.despawns.contains(row);
        new_rows.push(survives.then_some(kept as u32));
        if survives {
            table.rows.copy(row, kept);
            kept += 1;
        }
    }
    table.rows.truncate(kept);
    // Append. The buffer numbers these on from the table's old end, and may have despawned some.
    for (row, newborn) in (len..).zip(buffer.pending_inserts()) {
        let survives = !buffer.despawns.contains(row);
        new_rows.push(survives.then_some(table.len() as u32));
        if survives {
            newborn.push(table.rows.columns_mut());
        }
    }
    // Repair: point each id at the row's new place.
    table.ids.renumber(|row| new_rows[row as usize]);
    table.acting = table.len();
}

/// Cleanup's working lists, kept between ticks for their allocations.
#[derive(Default)]
pub(super) struct Scratch {
    /// The despawned rows of the table, rising.
    holes: Vec<u32>,
    /// `swap`: the surviving rows past the table's new end, which move into holes.
    donors: Vec<u32>,
    /// `ordered`: how many holes lie before each block, which is the 64 rows of one word of bits.
    holes_before: Vec<u32>,
    keys: Vec<(Key, u32)>,
    sorting: sorting::Scratch,
}

/// The system that runs for each table. Afterwards the buffer is empty.
pub(super) fn cleanup<S: Projectile>(
    mut table: ResMut<Table<S>>,
    strategy: Res<Strategy>,
    mut scratch: Local<Scratch>,
) {
    let (table, scratch) = (&mut *table, &mut *scratch);
    separate_duplicates(table, &mut scratch.keys);
    // Taken out while the table changes, and put back so that its memory is reused.
    let mut buffer = std::mem::take(&mut table.buffer);
    if !buffer.is_empty() {
        buffer.despawns.cover(table.len() + buffer.inserts.len());
        list_holes(table, &mut buffer, &mut scratch.holes);
        match table.strategy.removal {
            Removal::Ordered => compact(table, &buffer, scratch),
            Removal::Swap => fill_holes(table, &buffer, scratch),
        }
        buffer.inserts.truncate(0);
    }
    buffer.despawns.clear();
    table.buffer = MutationBuffer { shifting: default(), ..buffer };
    table.acting = table.len();
    // This is the one moment at which rows may move, so it is also when they are sorted.
    sorting::step(table, *strategy, &mut scratch.sorting);
    table.strategy = *strategy;
    table.warnings.report::<S>();
}

/// Lists the table's despawned rows, and drops the inserts that were despawned while pending.
/// Until it is repaired, the id map still holds the inserts' old row numbers.
fn list_holes<S: Schema>(table: &Table<S>, buffer: &mut MutationBuffer<S>, holes: &mut Vec<u32>) {
    let len = table.len();
    table.strategy.kernel.vectorize(
        #[inline(always)]
        || buffer.despawns.list(holes),
    );
    let in_table = holes.partition_point(|&row| (row as usize) < len);
    if in_table < holes.len() {
        holes.truncate(in_table);
        let mut kept = 0;
        for pending in (0..buffer.inserts.len()).filter(|it| !buffer.despawns.contains(len + it)) {
            buffer.inserts.copy(pending, kept);
            kept += 1;
        }
        buffer.inserts.truncate(kept);
    }
}

/// `ordered`: one pass over each column closes all the holes. New rows are then appended.
fn compact<S: Schema>(table: &mut Table<S>, buffer: &MutationBuffer<S>, scratch: &mut Scratch) {
    let (len, kernel) = (table.len(), table.strategy.kernel);
    let survivors = len - scratch.holes.len();
    let sorted = table.sorting.done;
    table.sorting.done -= scratch.holes.partition_point(|&row| (row as usize) < sorted);
    let (dead, inserts) = (buffer.despawns.words(), &buffer.inserts);
    let moved = scratch.holes.first().map_or(0, |&first| len - first as usize);

    // Moving a row, all of its columns, costs about as much as sweeping three.
    let threads = table.strategy.threads_for(moved * 3);
    // Four columns at once are fastest, unless that would leave threads idle.
    let together = if threads <= 2 { 4 } else { 1 };
    let mut columns = table.rows.each_mut().map(Column::words_mut);
    let groups = std::iter::from_fn(move || {
        let mut next = columns.by_ref().take(together);
        Some([next.next(), next.next(), next.next(), next.next()]).filter(|it| it[0].is_some())
    });
    parallel::for_each(threads, groups, |group| match group {
        [Some(a), Some(b), Some(c), Some(d)] => kernel.compact([a, b, c, d], dead, &scratch.holes),
        _ => group.into_iter().flatten().for_each(|it| kernel.compact([it], dead, &scratch.holes)),
    });
    for (column, born) in table.rows.each_mut().zip(inserts.each()) {
        column.shorten(survivors);
        column.append_words(born.words());
    }

    if !buffer.despawns.is_empty() && table.ids.tracked() > 0 {
        // A survivor's new row is its old one, less the despawned rows before it: its `rank`.
        // `vectorize` allows the processor's own instruction for counting bits.
        let (ids, holes_before) = (&mut table.ids, &mut scratch.holes_before);
        kernel.vectorize(
            #[inline(always)]
            || {
                kernels::count_before(dead, holes_before);
                ids.renumber(|row| {
                    let survives = !buffer.despawns.contains(row as usize);
                    survives.then(|| row - kernels::rank(dead, holes_before, row))
                });
            },
        );
    }
}

/// `swap`: new rows go into the holes, and rows from the end fill any that are left.
fn fill_holes<S: Schema>(table: &mut Table<S>, buffer: &MutationBuffer<S>, scratch: &mut Scratch) {
    let (len, inserts) = (table.len(), &buffer.inserts);
    let (refilled, unfilled) = scratch.holes.split_at(scratch.holes.len().min(inserts.len()));
    let end = len - unfilled.len();
    // Holes past the new end vanish with it.
    let unfilled = &unfilled[..unfilled.partition_point(|&row| (row as usize) < end)];
    scratch.donors.clear();
    let survivors = (end..len).filter(|&row| !buffer.despawns.contains(row));
    scratch.donors.extend(survivors.map(|row| row as u32));
    let donors = &scratch.donors;

    // A hole costs a cache miss in each column: about as much as streaming through a block.
    let threads = table.strategy.threads_for(scratch.holes.len() * BLOCK + inserts.len());
    parallel::for_each(threads, table.rows.each_mut().zip(inserts.each()), |(column, born)| {
        let (into_holes, appended) = born.words().split_at(refilled.len());
        let words = column.words_mut();
        kernels::scatter(words, refilled, into_holes);
        for (&hole, &donor) in unfilled.iter().zip(donors) {
            words[hole as usize] = words[donor as usize];
        }
        column.shorten(end);
        column.append_words(appended);
    });

    if table.ids.tracked() > 0 {
        let (ids, mut new_rows) =
            (&mut table.ids, refilled.iter().map(|&row| row as usize).chain(end..));
        scratch.holes.iter().for_each(|&hole| ids.release(hole as usize));
        for (&hole, &donor) in unfilled.iter().zip(donors) {
            ids.relocate(donor as usize, hole as usize);
        }
        let dropped = buffer.despawns.len() - scratch.holes.len();
        for pending in len..len + inserts.len() + dropped {
            if buffer.despawns.contains(pending) {
                ids.release(pending);
            } else if let Some(row) = new_rows.next() {
                ids.relocate(pending, row);
            }
        }
    }
}
