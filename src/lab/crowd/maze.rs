//! The crowd's walls: broken rings round the middle, with pillars between them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::bullets::{Key, heading};

/// All that is within `radius` of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

/// Each ring's radius, the number of arcs that it is broken into, and the share of it that is wall.
const RINGS: [(f32, usize, f32); 3] = [(2_950.0, 8, 0.45), (2_050.0, 8, 0.4), (1_250.0, 5, 0.42)];
const HALF_THICKNESS: f32 = 55.0;
/// An arc is this much further out at one end, so that rows slide along it and do not stand.
const LEAN: f32 = 150.0;
const PIECES: usize = 10;

pub(super) fn walls(seed: Key) -> Vec<Wall> {
    let mut walls = Vec::new();
    for (nth, (radius, arcs, share)) in (0_u32..).zip(RINGS) {
        let turn = 0.5 * (nth + 1) as f32 + 0.1 * seed.child(nth).signed();
        for arc in 0..arcs {
            // `along` goes from -1 to 1 over the arc.
            let angle = |along: f32| (arc as f32 + turn + along * share / 2.0) * TAU / arcs as f32;
            let point = |piece: usize| {
                let along = 2.0 * piece as f32 / PIECES as f32 - 1.0;
                heading(angle(along)) * (radius + LEAN * along)
            };
            let piece =
                |it: usize| Wall { from: point(it), to: point(it + 1), radius: HALF_THICKNESS };
            walls.extend((0..PIECES).map(piece));
            if nth < 2 {
                let at = heading(angle(1.0 / share)) * (radius - 380.0);
                walls.push(Wall { from: at, to: at, radius: 90.0 });
            }
        }
    }
    walls
}
