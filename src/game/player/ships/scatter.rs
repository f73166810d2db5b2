//! Scatter: a wide fan of shots, and a Flush that clears the whole field.

use bevy::prelude::*;

use super::design::*;
use crate::{bullets::Zone, game::arena::FIELD_RADIUS};

fn marking_zones(ship: Vec2, _tick: u32) -> Vec<Zone> {
    vec![Zone::Disc { center: ship, radius: 52.0 }]
}

pub(super) const DESIGN: ShipDesign = ShipDesign {
    name: "Scatter",
    description: Description {
        shot: "A wide fan",
        speed: "Even",
        marks: "All around it",
        flush: "Clears the whole field",
    },
    speeds: Speeds { free: 5.0, focus: 2.2 },
    gun: Gun {
        reload_ticks: 4,
        shot_speed: 14.0,
        shot_radius: 9.0,
        shot_opacity: 0.27,
        free_fan: Fan { gap: 9.0, radians: 0.055 },
        focus_fan: Fan { gap: 6.0, radians: 0.004 },
        flight: Flight::Straight,
        crater_radius: 2.6,
        crater_depth: 0.0,
    },
    flush: Flush {
        radius: FIELD_RADIUS,
        damage: 120,
        extra: FlushExtra::Blast { radius: 420.0, force: 9.0 },
    },
    marking_zones,
    trail_radius: 14.0,
    outline: &[
        [0.0, 1.15],
        [0.26, 0.3],
        [0.72, -0.05],
        [0.98, 0.3],
        [1.1, -0.75],
        [0.35, -0.45],
        [0.0, -0.6],
    ],
};
