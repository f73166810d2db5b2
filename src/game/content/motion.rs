//! How enemies and bosses move. Each position is a function of age alone.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::Deserialize;

use super::number::Real;
use crate::{
    bullets::{TICKS_PER_SECOND, heading},
    game::FIELD,
};

type X = Real<-240, 240>;
type Y = Real<-280, 280>;
/// Units per tick.
type Speed = Real<1, 10>;
type Seconds = Real<1, 60>;

/// Paths begin this far outside the field.
const OUTSIDE: f32 = 30.0;
const TOP: f32 = FIELD.max.y + OUTSIDE;
const LEFT: f32 = FIELD.min.x - OUTSIDE;
const HOVER_ENTRY_TICKS: f32 = 60.0;
const HOVER_EXIT_TICKS: f32 = 90.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Path {
    /// Straight down.
    Dive { x: X, speed: Speed },
    /// Down, weaving from side to side.
    Weave { x: X, speed: Speed },
    /// From the left edge to the right.
    Cross { y: Y, speed: Speed },
    /// From the top at `x`, down to `y`, and up again at `-x`.
    Swoop { x: X, y: Y, seconds: Seconds },
    /// Down to (`x`, `y`), where it stays for `seconds`, and then back up.
    Hover { x: X, y: Y, seconds: Seconds },
}

impl Path {
    pub fn at(self, age: u32) -> Vec2 {
        let age = age as f32;
        match self {
            Self::Dive { x, speed } => Vec2::new(x.0, TOP - age * speed.0),
            Self::Weave { x, speed } => {
                Vec2::new(x.0 + 50.0 * heading(age / 28.0).y, TOP - age * speed.0)
            }
            Self::Cross { y, speed } => {
                Vec2::new(LEFT + age * speed.0, y.0 + 14.0 * heading(age / 20.0).y)
            }
            Self::Swoop { x, y, seconds } => {
                let across = 1.0 - 2.0 * age / ticks(seconds);
                Vec2::new(x.0 * across, y.0 + (TOP - y.0) * across * across)
            }
            Self::Hover { x, y, seconds } => {
                let arriving = (1.0 - age / HOVER_ENTRY_TICKS).max(0.0);
                let leaving =
                    (age - HOVER_ENTRY_TICKS - ticks(seconds)).max(0.0) / HOVER_EXIT_TICKS;
                Vec2::new(x.0, y.0 + (TOP - y.0) * (arriving * arriving + leaving * leaving))
            }
        }
    }

    /// The last age at which the path is on the field, when moved `shift` units to the right.
    /// `None` if it never is.
    pub fn last_age_on_field(self, shift: f32) -> Option<u32> {
        let (earliest, latest) = match self {
            Self::Dive { speed, .. } | Self::Weave { speed, .. } => {
                (0.0, (TOP - FIELD.min.y) / speed.0)
            }
            Self::Cross { speed, .. } => {
                [FIELD.min.x, FIELD.max.x].map(|edge| (edge - LEFT - shift) / speed.0).into()
            }
            Self::Swoop { seconds, .. } => (0.0, ticks(seconds)),
            Self::Hover { seconds, .. } => {
                (0.0, HOVER_ENTRY_TICKS + ticks(seconds) + HOVER_EXIT_TICKS)
            }
        };
        (earliest as u32..=latest as u32)
            .rfind(|&age| FIELD.contains(self.at(age) + Vec2::X * shift))
    }
}

/// Where a boss is heading.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Movement {
    Hold {
        x: X,
        y: Y,
    },
    /// To `reach` on either side of `x`, and back, every `seconds`.
    Sway {
        x: X,
        y: Y,
        reach: X,
        seconds: Seconds,
    },
    /// From the middle to one side, the middle, the other side: a step every `seconds`.
    Hop {
        y: Y,
        reach: X,
        seconds: Seconds,
    },
}

impl Movement {
    pub fn at(self, age: u32) -> Vec2 {
        match self {
            Self::Hold { x, y } => Vec2::new(x.0, y.0),
            Self::Sway { x, y, reach, seconds } => {
                let turn = heading(TAU * age as f32 / ticks(seconds));
                Vec2::new(x.0 + reach.0 * turn.y, y.0 + 24.0 * turn.x * turn.y)
            }
            Self::Hop { y, reach, seconds } => {
                let step = (age as f32 / ticks(seconds)) as usize;
                Vec2::new(reach.0 * [0.0, 1.0, 0.0, -1.0][step % 4], y.0)
            }
        }
    }
}

fn ticks(seconds: Seconds) -> f32 {
    seconds.0 * TICKS_PER_SECOND as f32
}
