//! Keeping a table sorted by where its rows are, a little in each cleanup.
//!
//! It is a selection sort, in large steps. A step finds the rows of the next few tiles, wherever they
//! are in the unsorted part, and moves them to its front in order. After the last step it starts again.

use bevy::prelude::*;

use super::cells::Cells;
use crate::bullets::{BLOCK, Key, Projectile, Sorting, Strategy, Table, ones, parallel};

/// About how many ticks it takes to sort every row once.
const TICKS_PER_ROUND: usize = 64;
const LEAST_ROWS_PER_STEP: usize = 256;
/// The rows that are looked at to guess how many tiles make up one step.
const SAMPLES: usize = 1_024;

/// Working lists, kept between ticks for their allocations.
#[derive(Default)]
pub(crate) struct Scratch {
    /// For each chunk of the unsorted part, the tile and the row of each row that this step takes.
    found: Vec<Vec<(u32, u32)>>,
    /// The sampled tiles, and then the count of rows in each tile.
    tiles: Vec<u32>,
    /// Each row that changes its place, and the row that it becomes, by rising first row.
    moves: Vec<(u32, u32)>,
    /// For each column, the values that are on their way.
    carried: Vec<Vec<u32>>,
}

/// `next` is the strategy that the table is about to take.
pub(crate) fn step<S: Projectile>(table: &mut Table<S>, next: Strategy, scratch: &mut Scratch) {
    let Some(cells) = table.sorting.cells else { return };
    if next.sorting != table.strategy.sorting {
        table.sorting.done = 0;
    }
    table.sorting.done = table.sorting.done.min(table.len());
    if std::mem::take(&mut table.sorting.is_due) && !table.is_empty() {
        let quota = (table.len() / TICKS_PER_ROUND).max(LEAST_ROWS_PER_STEP);
        match next.sorting {
            Sorting::ByCell => sort_some(table, cells, quota, scratch),
            Sorting::Shuffled => shuffle_some(table, quota),
            Sorting::None => {}
        }
    }
}

fn sort_some<S: Projectile>(
    table: &mut Table<S>,
    cells: Cells,
    quota: usize,
    scratch: &mut Scratch,
) {
    let start = table.sorting.done % table.len();
    let is_last_step = table.len() - start <= quota;
    find_lowest(table, cells, start, quota, scratch);
    // One tile may hold any number of rows. Those over the limit wait for the next step.
    let taken = scratch.found.iter().flatten().take(2 * quota);

    // A counting sort gives each taken row its new place.
    let places = &mut scratch.tiles;
    places.clear();
    places.resize(cells.tiles(), 0);
    taken.clone().for_each(|&(tile, _)| places[tile as usize] += 1);
    let end =
        places.iter_mut().fold(start as u32, |next, place| next + std::mem::replace(place, next));
    // A row that is in the way goes to where a taken row from further on was.
    let mut vacated = taken.clone().map(|&(_, row)| row).filter(|&row| row >= end);
    let (moves, mut next) = (&mut scratch.moves, start as u32);
    moves.clear();
    for &(tile, row) in taken {
        moves.extend((next..row.min(end)).zip(&mut vacated));
        moves.push((row, places[tile as usize]));
        places[tile as usize] += 1;
        next = row + 1;
    }
    apply(table, scratch);
    // New rows keep coming, so a round that waited for the table's end might never finish.
    table.sorting.done = if is_last_step { 0 } else { end as usize };
}

/// Lists the rows from `start` on that have the lowest tiles. They are about `quota`, and at least one.
fn find_lowest<S: Projectile>(
    table: &Table<S>,
    cells: Cells,
    start: usize,
    quota: usize,
    scratch: &mut Scratch,
) {
    let (all, strategy) = (S::common(table.columns()), table.strategy);
    let (x, y) = (&all.x[start..], &all.y[start..]);
    let sample = (0..x.len()).step_by(x.len().div_ceil(SAMPLES));
    scratch.tiles.clear();
    scratch.tiles.extend(sample.map(|row| cells.tile(Vec2::new(x[row], y[row]))));
    let last_tile = match (scratch.tiles.len() as u64 * quota as u64 / x.len() as u64) as usize {
        nth if nth < scratch.tiles.len() => *scratch.tiles.select_nth_unstable(nth).1,
        _ => u32::MAX,
    };

    let chunk = strategy.chunk_rows();
    scratch.found.iter_mut().for_each(Vec::clear);
    scratch.found.resize_with(scratch.found.len().max(x.len().div_ceil(chunk)), Vec::new);
    let chunks = x.chunks(chunk).zip(y.chunks(chunk)).zip(&mut scratch.found).enumerate();
    parallel::for_each(strategy.threads_for(x.len()), chunks, |(nth, ((x, y), found))| {
        strategy.kernel.vectorize(
            #[inline(always)]
            || {
                let blocks = x.chunks(BLOCK).zip(y.chunks(BLOCK));
                for (first, (x, y)) in (start + nth * chunk..).step_by(BLOCK).zip(blocks) {
                    let (mut tiles, mut least) = ([0; BLOCK], u32::MAX);
                    for ((tile, &x), &y) in tiles.iter_mut().zip(x).zip(y) {
                        *tile = cells.tile(Vec2::new(x, y));
                        least = least.min(*tile);
                    }
                    if least <= last_tile && found.len() < 2 * quota {
                        let is_low =
                            |mask, row: usize| mask | u64::from(tiles[row] <= last_tile) << row;
                        let low = ones((0..x.len()).fold(0, is_low));
                        found.extend(low.map(|row| (tiles[row], (first + row) as u32)));
                    }
                }
            },
        );
    });
}

/// Makes the moves in every column, and repairs the id map.
fn apply<S: Projectile>(table: &mut Table<S>, scratch: &mut Scratch) {
    let Scratch { moves, carried, .. } = scratch;
    // A row costs a cache miss in each column: about as much as streaming through a block.
    let threads = table.strategy.threads_for(moves.len() * BLOCK);
    carried.resize_with(table.rows.each().count(), Vec::new);
    parallel::for_each(threads, table.rows.each_mut().zip(carried), |(column, carried)| {
        let words = column.words_mut();
        carried.clear();
        carried.extend(moves.iter().map(|&(from, _)| words[from as usize]));
        moves.iter().zip(&*carried).for_each(|(&(_, to), &word)| words[to as usize] = word);
    });
    if table.ids.tracked() > 0 {
        let moved = |row: u32| match row < moves[0].0 {
            true => row,
            false => moves.binary_search_by_key(&row, |it| it.0).map_or(row, |nth| moves[nth].1),
        };
        table.ids.renumber(|row| Some(moved(row)));
    }
}

/// Fisher and Yates's shuffle, from the inside out. Once it has caught up, only new rows cost anything.
fn shuffle_some<S: Projectile>(table: &mut Table<S>, quota: usize) {
    let rows = table.sorting.done..table.len().min(table.sorting.done + quota);
    let key = Key::new(table.totals.spawned as u32);
    let partner = |row: usize| key.child(row as u32).below(row as u32 + 1) as usize;
    parallel::for_each(
        table.strategy.threads_for(rows.len() * BLOCK),
        table.rows.each_mut(),
        |column| {
            let words = column.words_mut();
            rows.clone().for_each(|row| words.swap(row, partner(row)));
        },
    );
    if table.ids.tracked() > 0 {
        rows.clone().for_each(|row| table.ids.swap(row, partner(row)));
    }
    table.sorting.done = rows.end;
}
