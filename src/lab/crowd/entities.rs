//! The crowd's steering on Bevy entities: with the columns' grids, and with a hash map of cells.

use bevy::{platform::collections::HashMap, prelude::*, utils::Parallel};

use super::steering::{Crowd, Push, eased, line_of_drift, push};
use crate::{
    bullets::{Grid, Strategy, WallContact},
    lab::{RivalTotals, storm::Hot},
};

type Rows<'w, 's> = Query<'w, 's, &'static mut Hot>;

/// Bevy's parallel iteration takes the whole pool, so here threads are on or off.
fn is_threaded(strategy: &Strategy, totals: &RivalTotals) -> bool {
    strategy.threads_for(totals.alive * 4) > 1
}

pub(super) fn steer_on_grid(
    mut rows: Rows,
    mut crowd: ResMut<Crowd>,
    strategy: Res<Strategy>,
    totals: Res<RivalTotals>,
    mut partial_counts: Local<Parallel<Option<Grid<i32>>>>,
) {
    let (cells, is_threaded) = (crowd.counts.cells(), is_threaded(&strategy, &totals));
    crowd.counts.fill(0);
    if is_threaded {
        partial_counts.iter_mut().for_each(|part| _ = part.take_if(|it| it.cells() != cells));
        let parts = &*partial_counts;
        rows.as_readonly().par_iter().for_each_init(
            || parts.borrow_local_mut(),
            |part, hot| *part.get_or_insert_with(|| Grid::new(cells)).at_mut(hot.position) += 1,
        );
        for part in partial_counts.iter_mut().flatten() {
            for (totals, counts) in crowd.counts.lines_mut().zip(part.lines_mut()) {
                totals.iter_mut().zip(counts).for_each(|(total, it)| *total += std::mem::take(it));
            }
        }
    } else {
        rows.iter().for_each(|hot| *crowd.counts.at_mut(hot.position) += 1);
    }
    crowd.work_out_pushes(&strategy);
    steer(&mut rows, &crowd, is_threaded, |position| *crowd.pushes.at(position));
}

/// The usual first design: only the cells that hold a row exist, and each row looks up four.
pub(super) fn steer_on_hash_map(
    mut rows: Rows,
    crowd: Res<Crowd>,
    strategy: Res<Strategy>,
    totals: Res<RivalTotals>,
    mut counts: Local<HashMap<IVec2, i32>>,
) {
    let cells = crowd.counts.cells();
    counts.clear();
    rows.iter().for_each(|hot| *counts.entry(cells.of(hot.position)).or_default() += 1);
    let last = cells.size().as_ivec2() - 1;
    let count = |cell: IVec2| counts.get(&cell.clamp(IVec2::ZERO, last)).copied().unwrap_or(0);
    steer(&mut rows, &crowd, is_threaded(&strategy, &totals), |position| {
        let cell = cells.of(position);
        let rise = |step: IVec2| count(cell + step) - count(cell - step);
        let drift = line_of_drift(&crowd.drift, cell.y)[cell.x as usize];
        push(drift, [rise(IVec2::X), rise(IVec2::Y)])
    });
}

fn steer(rows: &mut Rows, crowd: &Crowd, is_threaded: bool, push_at: impl Fn(Vec2) -> Push + Sync) {
    let steer = |mut hot: Mut<Hot>| {
        let Hot { position, velocity, .. } = hot.bypass_change_detection();
        let [x, y] = push_at(*position);
        *velocity = Vec2::new(eased(velocity.x, x), eased(velocity.y, y));
        if let Some(moved) = crowd.walls.deflect(*position, *velocity, WallContact::Slide) {
            (*position, *velocity) = moved;
        }
    };
    match is_threaded {
        true => rows.par_iter_mut().for_each(steer),
        false => rows.iter_mut().for_each(steer),
    }
}
