//! Gather: a slow ship with homing shots, and a Flush that fills the gauge.

use bevy::prelude::*;

use super::design::*;
use crate::bullets::{Zone, heading};

/// Two discs that circle the ship every three seconds.
fn marking_zones(ship: Vec2, tick: u32) -> Vec<Zone> {
    let arm = heading((tick % 180) as f32 * std::f32::consts::TAU / 180.0) * 44.0;
    [ship + arm, ship - arm].map(|center| Zone::Disc { center, radius: 22.0 }).into()
}

pub(super) const DESIGN: ShipDesign = ShipDesign {
    name: "Gather",
    description: Description {
        shot: "Homing, and weaker",
        speed: "Slow",
        marks: "Two orbits",
        flush: "Clears nearby, and fills the buffer",
    },
    speeds: Speeds { free: 4.4, focus: 2.5 },
    gun: Gun {
        reload_ticks: 6,
        shot_speed: 10.0,
        shot_radius: 6.5,
        shot_opacity: 0.27,
        free_fan: Fan { gap: 8.0, radians: 0.4 },
        focus_fan: Fan { gap: 6.0, radians: 0.12 },
        flight: Flight::Homing { pull: 1.1, ticks: 80 },
        crater_radius: 3.1,
        crater_depth: 0.0,
    },
    flush: Flush { radius: 300.0, damage: 40, extra: FlushExtra::Mark { radius: 130.0 } },
    marking_zones,
    trail_radius: 15.0,
    outline: &[
        [0.0, 0.55],
        [0.36, 0.35],
        [0.66, 1.0],
        [1.05, 0.2],
        [0.8, -0.5],
        [0.3, -0.65],
        [0.0, -0.45],
    ],
};
