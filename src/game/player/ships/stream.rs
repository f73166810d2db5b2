//! Stream: a fast ship with a piercing beam, and a Flush that hits one column very hard.

use bevy::prelude::*;

use super::design::*;
use crate::bullets::Zone;

fn marking_zones(ship: Vec2, _tick: u32) -> Vec<Zone> {
    vec![Zone::Capsule { from: ship, to: ship + Vec2::Y * 110.0, radius: 24.0 }]
}

pub(super) const DESIGN: ShipDesign = ShipDesign {
    name: "Stream",
    description: Description {
        shot: "A beam that pierces",
        speed: "Fast",
        marks: "A lane ahead",
        flush: "One column, very hard",
    },
    speeds: Speeds { free: 6.0, focus: 2.0 },
    gun: Gun {
        reload_ticks: 4,
        shot_speed: 18.0,
        shot_radius: 16.0,
        shot_opacity: 0.13,
        free_fan: Fan { gap: 3.5, radians: 0.0 },
        focus_fan: Fan { gap: 1.5, radians: 0.0 },
        flight: Flight::Beam,
        crater_radius: 2.1,
        crater_depth: 3.0,
    },
    flush: Flush { radius: 90.0, damage: 300, extra: FlushExtra::Column { crater_radius: 24.0 } },
    marking_zones,
    trail_radius: 12.0,
    outline: &[
        [0.0, 0.6],
        [0.17, 1.5],
        [0.38, 0.1],
        [0.42, -0.3],
        [0.8, -0.9],
        [0.25, -0.55],
        [0.0, -0.7],
    ],
};
