//! Finds the cheapest path through the next second, over a lattice of places and times.
//!
//! The lattice is centred on the ship, and in each step the ship may move one cell. Working back
//! from the last step, a cell costs its own danger plus the cheapest of its neighbours a step on.

use std::ops::Range;

use bevy::prelude::*;

use crate::bullets::Hitbox;

pub(super) const STEP_TICKS: u32 = 2;
const STEPS: usize = 30;
const CELL: f32 = 6.0;
/// Cells along each edge: as far as the ship can get, and a border.
const SIDE: usize = 2 * STEPS + 3;
const MIDDLE: usize = SIDE / 2;

/// A gap wider than this, in units, is no danger.
const COMFORT: f32 = 11.0;
/// Each step weighs this much of the one before, because straight-line guesses go stale.
const TRUST: f32 = 0.94;
/// Costs for one step. Touching a bullet costs `COMFORT` to the fourth power, about 15,000.
const COST_PER_UNIT_FROM_GOAL: Vec2 = Vec2::new(0.45, 0.6);
const COST_NEAR_WALL: f32 = 12.0;
const WALL_ZONE: f32 = 30.0;
const FORBIDDEN: f32 = 1e9;

/// Something to avoid, assumed to fly straight on.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    /// Its position, measured from the ship.
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The threat's radius plus the ship's.
    pub radius: f32,
    /// It is harmless until this many ticks from now.
    pub from_tick: f32,
}

type Layer = [[f32; SIDE]; SIDE];

#[derive(Clone)]
pub(super) struct Planner {
    /// The gap to the nearest threat. A minimum, so the order of the threats cannot matter.
    gaps: Box<Layer>,
    /// The cost of the best path on from each cell.
    costs: Box<Layer>,
    across: Box<Layer>,
}

impl Default for Planner {
    fn default() -> Self {
        let layer = || Box::new([[0.0; SIDE]; SIDE]);
        Self { gaps: layer(), costs: layer(), across: layer() }
    }
}

impl Planner {
    /// `room` and `goal` are measured from the ship.
    pub fn best_velocity(&mut self, threats: &[Threat], room: Rect, goal: Vec2) -> Vec2 {
        let per_unit = COST_PER_UNIT_FROM_GOAL;
        let by_column = place_costs(room.min.x..room.max.x, goal.x, per_unit.x);
        let by_row = place_costs(room.min.y..room.max.y, goal.y, per_unit.y);
        *self.costs = [[0.0; SIDE]; SIDE];
        for step in (1..=STEPS).rev() {
            self.measure_gaps(threats, step);
            self.step_back(step, &by_column, &by_row);
        }

        // Standing still comes first, and so wins a tie.
        let around = [MIDDLE, MIDDLE - 1, MIDDLE + 1];
        let cells = around.into_iter().flat_map(|y| around.map(|x| (x, y)));
        let options = cells.map(|(x, y)| {
            let to = Vec2::new(offset_of(x), offset_of(y));
            (to, self.costs[y][x] + if collides(threats, to) { FORBIDDEN / 100.0 } else { 0.0 })
        });
        let best = options.min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(Vec2::ZERO, |(to, _)| to / STEP_TICKS as f32)
    }

    fn measure_gaps(&mut self, threats: &[Threat], step: usize) {
        let reachable = within(step);
        for row in &mut self.gaps[reachable.clone()] {
            row[reachable.clone()].fill(COMFORT);
        }
        let ticks = (step as u32 * STEP_TICKS) as f32;
        for &Threat { offset, velocity, radius, from_tick } in threats {
            // A threat covers its whole path from a tick before this step to a tick after.
            let center = offset + velocity * ticks;
            let extent = velocity.abs() + radius + COMFORT;
            if ticks < from_tick || (center.abs() - extent).max_element() > step as f32 * CELL {
                continue;
            }
            let span = |center: f32, extent: f32| {
                let after = |edge: f32| (edge / CELL + (MIDDLE + 1) as f32) as usize;
                after(center - extent).max(reachable.start)
                    ..after(center + extent).min(reachable.end)
            };
            let along = velocity / velocity.length_squared().max(1e-6);
            for y in span(center.y, extent.y) {
                for x in span(center.x, extent.x) {
                    let from = Vec2::new(offset_of(x), offset_of(y)) - center;
                    let gap =
                        (from - velocity * from.dot(along).clamp(-1.0, 1.0)).length() - radius;
                    self.gaps[y][x] = lesser(self.gaps[y][x], gap);
                }
            }
        }
    }

    fn step_back(&mut self, step: usize, by_column: &[f32; SIDE], by_row: &[f32; SIDE]) {
        // The least of nine neighbours is the least of three across, and then of three of those.
        for y in within(step + 1) {
            let (costs, across) = (&self.costs[y], &mut self.across[y]);
            for x in within(step) {
                across[x] = lesser(lesser(costs[x - 1], costs[x]), costs[x + 1]);
            }
        }
        for y in within(step) {
            let [below, level, above] = [y - 1, y, y + 1].map(|y| &self.across[y]);
            let (costs, gaps) = (&mut self.costs[y], &self.gaps[y]);
            for x in within(step) {
                let squeeze = (COMFORT - gaps[x]) * (COMFORT - gaps[x]);
                let onward = lesser(lesser(below[x], level[x]), above[x]);
                costs[x] = squeeze * squeeze + by_column[x] + by_row[y] + onward * TRUST;
            }
        }
    }
}

/// The cost of each place along one axis, threats aside.
fn place_costs(room: Range<f32>, goal: f32, per_unit: f32) -> [f32; SIDE] {
    std::array::from_fn(|index| {
        let at = offset_of(index);
        match (at - room.start).min(room.end - at) {
            ..0.0 => FORBIDDEN,
            to_wall => {
                (at - goal).abs() * per_unit + (WALL_ZONE - to_wall).max(0.0) * COST_NEAR_WALL
            }
        }
    })
}

/// The lattice can miss a touch between two steps, so the first step is also tested exactly.
fn collides(threats: &[Threat], to: Vec2) -> bool {
    let ship = Hitbox { from: Vec2::ZERO, to, radius: 0.3 };
    threats.iter().filter(|threat| threat.from_tick <= 0.0).any(|threat| {
        let travel = threat.velocity * STEP_TICKS as f32;
        ship.is_met_by(threat.offset + travel, travel, threat.radius)
    })
}

/// The cells along one axis that the ship can reach in `steps`.
#[inline]
fn within(steps: usize) -> Range<usize> {
    let steps = steps.min(MIDDLE);
    MIDDLE - steps..MIDDLE + steps + 1
}

#[inline]
fn offset_of(index: usize) -> f32 {
    (index as i32 - MIDDLE as i32) as f32 * CELL
}

/// A minimum in one instruction, where `f32::min` spends several on NaN.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
