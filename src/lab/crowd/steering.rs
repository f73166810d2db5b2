//! The crowd's rule, in three steps: count the rows in each cell, work out the velocity that each
//! cell asks for, and let each row read its own.

use bevy::prelude::*;

use super::maze::{self, Wall};
use crate::{
    bullets::{BulletCommands, Cells, Flow, Grid, Key, Strategy, WallContact, Walls, Zone},
    lab::{LabShip, Workload, storm::CROWD_BOUNDS},
};

/// The flow has this many cells a side, and the grids a multiple of it.
const FLOW_SIDE: usize = 128;
/// The way to the ship is found afresh in this many ticks.
const FLOW_TICKS: usize = 32;
/// A cell's velocity is stored in this many parts of a unit, so that it takes four bytes.
const PARTS: i32 = 256;
const SPEED: f32 = 6.0;
/// The speed that each row of difference between a cell's two neighbours adds, and the most in all.
const PRESSURE: i32 = PARTS * 7 / 2;
const MOST_PRESSURE: i32 = PARTS * 21;
/// The share of the way to its cell's velocity that a row turns in a tick.
const EASING: f32 = 0.1;
/// Rows veer a little to one side everywhere. Within this distance of the ship, they circle it.
const WHIRL_RADIUS: f32 = 900.0;

/// A velocity, in `PARTS`.
pub(super) type Push = [i16; 2];

#[derive(Resource)]
pub(crate) struct Crowd {
    pub maze: Vec<Wall>,
    pub(super) walls: Walls,
    flow: Flow,
    /// The velocity along the flow: for each line of the flow, a value for each of the grids' columns.
    pub(super) drift: Vec<Push>,
    pub(super) counts: Grid<i32>,
    pub pushes: Grid<Push>,
}

pub(super) fn find_way(mut crowd: ResMut<Crowd>, ship: Res<LabShip>) {
    let (Crowd { walls, flow, drift, .. }, goal) = (&mut *crowd, ship.hitbox.to);
    if flow.advance(walls, [goal], FLOW_SIDE * FLOW_SIDE / FLOW_TICKS) {
        let ways = flow.directions();

        let finer = drift.len() / (FLOW_SIDE * FLOW_SIDE);
        for ((index, &way), drift) in (0..).zip(ways.lines().flatten()).zip(drift.chunks_mut(finer))
        {
            let cell = IVec2::new(index % FLOW_SIDE as i32, index / FLOW_SIDE as i32);
            let nearness = 1.0 - ways.cells().center(cell).distance(goal) / WHIRL_RADIUS;
            let way = (way + way.perp() * (9.0 * nearness).clamp(0.4, 3.0)).normalize_or_zero();
            drift.fill((way * SPEED * PARTS as f32).to_array().map(|it| it as i16));
        }
    }
}

pub(super) fn steer_columns(
    mut bullets: BulletCommands,
    mut crowd: ResMut<Crowd>,
    strategy: Res<Strategy>,
) {
    crowd.counts.sum(bullets.table(), |_, _| 1);
    crowd.work_out_pushes(&strategy);
    bullets.par_read_cells(
        &crowd.pushes,
        #[inline(always)]
        |rows, pushes| {
            for ((vx, vy), &[x, y]) in rows.vx.iter_mut().zip(rows.vy).zip(pushes) {
                (*vx, *vy) = (eased(*vx, x), eased(*vy, y));
            }
        },
    );
    bullets.collide_with_walls(&crowd.walls, WallContact::Slide);
}

impl Crowd {
    /// There are about as many cells as rows: 1024 a side for a million.
    pub(super) fn new(workload: &Workload) -> Self {
        let cut =
            |side: usize| Cells::new(CROWD_BOUNDS, (CROWD_BOUNDS.width() / side as f32).next_up());
        let side = ((workload.bullets as f64).sqrt() / FLOW_SIDE as f64).round().max(1.0) as usize
            * FLOW_SIDE;
        let (cells, maze) = (cut(side), maze::walls(Key::new(workload.seed as u32)));
        let mut walls = Walls::new(cells);
        for &Wall { from, to, radius } in &maze {
            walls.set(Zone::Capsule { from, to, radius }, true);
        }
        Self {
            maze,
            walls,
            flow: Flow::new(cut(FLOW_SIDE)),
            drift: vec![[0; 2]; FLOW_SIDE * side],
            counts: Grid::new(cells),
            pushes: Grid::new(cells),
        }
    }

    pub(super) fn work_out_pushes(&mut self, strategy: &Strategy) {
        let Self { drift, counts, pushes, .. } = self;
        pushes.par_lines_mut(
            strategy,
            #[inline(always)]
            |y, line| {
                let (last, drift) = (line.len() - 1, line_of_drift(drift, y));
                let [below, level, above] = [y - 1, y, y + 1].map(|y| counts.line(y));
                let sideways = level.iter().zip(&level[2..]);
                let upwards = below[1..].iter().zip(&above[1..]);
                let inner = line[1..].iter_mut().zip(&drift[1..]).zip(sideways.zip(upwards));
                for ((cell, &drift), ((left, right), (below, above))) in inner {
                    *cell = push(drift, [right - left, above - below]);
                }
                for x in [0, last] {
                    line[x] = push(drift[x], counts.slope(IVec2::new(x as i32, y)).into());
                }
            },
        );
    }
}

#[inline(always)]
pub(super) fn line_of_drift(drift: &[Push], y: i32) -> &[Push] {
    let side = drift.len() / FLOW_SIDE;
    &drift[y as usize * FLOW_SIDE / side * side..][..side]
}

/// The velocity that a cell asks for: along the flow, and down the slope of the crowd.
#[inline(always)]
pub(super) fn push(drift: Push, slope: [i32; 2]) -> Push {
    let limit = MOST_PRESSURE / PRESSURE;
    let along = |axis: usize| drift[axis] - (slope[axis].clamp(-limit, limit) * PRESSURE) as i16;
    [along(0), along(1)]
}

#[inline(always)]
pub(super) fn eased(velocity: f32, push: i16) -> f32 {
    velocity + (f32::from(push) * (1.0 / PARTS as f32) - velocity) * EASING
}
