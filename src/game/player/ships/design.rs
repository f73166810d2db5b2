//! All that differs between one ship and another. Lengths are in world units.

use bevy::prelude::*;

use crate::bullets::Zone;

pub(crate) struct ShipDesign {
    /// One word. Saved files and `--ship` spell it in lower case, so it must never change.
    pub name: &'static str,
    pub description: Description,
    pub speeds: Speeds,
    pub gun: Gun,
    pub flush: Flush,
    /// Where a ship at this position marks, in this tick of the run.
    pub marking_zones: fn(Vec2, u32) -> Vec<Zone>,
    /// How far to each side its trail marks in Swarm. Under 9, the trail would have holes.
    pub trail_radius: f32,
    /// The right half of its outline, from nose to tail, for a ship whose radius is 1.
    pub outline: &'static [[f32; 2]],
}

/// What the menu says of the ship, in a few words each.
pub(crate) struct Description {
    pub shot: &'static str,
    pub speed: &'static str,
    pub marks: &'static str,
    pub flush: &'static str,
}

/// Units per tick.
#[derive(Clone, Copy)]
pub(crate) struct Speeds {
    pub free: f32,
    pub focus: f32,
}

/// A volley has one shot more than the ship's power level. Every shot does 1 damage, so a stronger
/// gun reloads faster.
pub(crate) struct Gun {
    pub reload_ticks: u32,
    /// Units per tick.
    pub shot_speed: f32,
    pub shot_radius: f32,
    /// From 0 to 1. Shots that overlap need a lower value.
    pub shot_opacity: f32,
    pub free_fan: Fan,
    pub focus_fan: Fan,
    pub flight: Flight,
    /// The hole that a shot makes in a boss's body: its radius, and how far on it reaches.
    pub crater_radius: f32,
    pub crater_depth: f32,
}

/// How far apart the neighbouring shots of a volley are.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    /// The sideways distance between shots at the muzzle.
    pub gap: f32,
    pub radians: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flight {
    /// Shots leave side by side, and stop at the first enemy.
    Straight,
    /// Shots leave one ahead of another, so that there are no gaps, and pass through enemies.
    Beam,
    /// Each tick adds `pull` to a shot's velocity, towards the nearest enemy. A shot lasts `ticks`.
    Homing { pull: f32, ticks: u32 },
}

/// The bomb.
pub(crate) struct Flush {
    /// Bullets this near to the ship are cancelled.
    pub radius: f32,
    /// Dealt to each enemy in view, in shots.
    pub damage: u32,
    pub extra: FlushExtra,
}

#[derive(Clone, Copy)]
pub(crate) enum FlushExtra {
    /// Blows the garbage away, by this many units a tick.
    Blast { radius: f32, force: f32 },
    /// Also clears a column up to the top of the view, and digs into a boss's body. Only the enemies
    /// in that column are damaged.
    Column { crater_radius: f32 },
    /// Marks every speck and bullet within `radius` of the ship.
    Mark { radius: f32 },
}
