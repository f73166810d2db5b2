//! The three ships, and all that differs between them but their Flush.

use bevy::prelude::*;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::bullets::{Zone, heading};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ShipKind {
    /// Scatter: a wide shot
    #[default]
    #[value(name = "1", alias = "scatter")]
    Scatter,
    /// Stream: a piercing beam
    #[value(name = "2", alias = "stream")]
    Stream,
    /// Gather: homing shots
    #[value(name = "3", alias = "gather")]
    Gather,
}

/// Units per tick.
#[derive(Clone, Copy)]
pub(crate) struct Speeds {
    pub free: f32,
    pub focus: f32,
}

pub(super) struct Gun {
    pub reload_ticks: u32,
    pub shot_speed: f32,
    pub shot_radius: f32,
    /// Between neighbouring streams, free and then in focus: units at the muzzle, and radians.
    pub fans: [(f32, f32); 2],
    /// The radius of the hole that a shot makes in a body, and how far on it reaches.
    pub crater: (f32, f32),
}

impl ShipKind {
    pub const ALL: [Self; 3] = [Self::Scatter, Self::Stream, Self::Gather];

    pub fn name(self) -> &'static str {
        ["Scatter", "Stream", "Gather"][self as usize]
    }

    pub fn speeds(self) -> Speeds {
        let (free, focus) = [(5.0, 2.2), (6.0, 2.0), (4.4, 2.5)][self as usize];
        Speeds { free, focus }
    }

    pub(super) fn gun(self) -> Gun {
        let (reload_ticks, shot_speed, shot_radius, fans, crater) = match self {
            Self::Scatter => (4, 14.0, 9.0, [(9.0, 0.055), (6.0, 0.004)], (2.6, 0.0)),
            Self::Stream => (4, 18.0, 16.0, [(3.5, 0.0), (1.5, 0.0)], (2.1, 3.0)),
            Self::Gather => (6, 10.0, 6.5, [(8.0, 0.4), (6.0, 0.12)], (3.1, 0.0)),
        };
        Gun { reload_ticks, shot_speed, shot_radius, fans, crater }
    }

    /// Where a ship at `at` marks, in tick `now`.
    pub fn marking_zones(self, at: Vec2, now: u32) -> impl Iterator<Item = Zone> + use<> {
        let disc = |center, radius| Some(Zone::Disc { center, radius });
        let zones = match self {
            Self::Scatter => [disc(at, 52.0), None],
            Self::Stream => {
                [Some(Zone::Capsule { from: at, to: at + Vec2::Y * 110.0, radius: 24.0 }), None]
            }
            Self::Gather => {
                let arm = heading((now % 180) as f32 * std::f32::consts::TAU / 180.0) * 44.0;
                [disc(at + arm, 22.0), disc(at - arm, 22.0)]
            }
        };
        zones.into_iter().flatten()
    }
}
