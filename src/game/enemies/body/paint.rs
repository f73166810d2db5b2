//! The colour of each cell: a bright rim, a bevel, and plates with dark seams.

use bevy::prelude::*;

use crate::{
    bullets::{Key, Tint},
    game::content::{Grain, Spot},
};

const RIM: f32 = 1.3;
const BEVEL: f32 = 7.0;
/// In sixteenths of darkness. Even the trim stays well below the brightness of a bullet.
const TRIM: f32 = 5.0;
const PLATE: f32 = 10.3;
const SEAM: f32 = 3.2;

/// The tint at `at`, and how far it is dimmed. `key` is the cell's own, and dithers the shades.
pub(super) fn paint(
    at: Vec2,
    spot: &Spot,
    (color, trim): (Tint, Tint),
    grain: Grain,
    key: Key,
) -> (Tint, u8) {
    let (tint, darkness) = if spot.is_inlay && spot.depth > RIM {
        (trim, TRIM)
    } else if spot.depth < RIM {
        (color, TRIM - 1.0 - spot.outwards.y)
    } else {
        let (to_seam, plate) = plate_at(at, grain);
        let bevel = (1.0 - spot.depth / BEVEL).max(0.0) * (1.8 + 1.8 * spot.outwards.y);
        let seam = SEAM * (1.0 - to_seam / 0.9).clamp(0.0, 1.0);
        (color, PLATE + (spot.depth / 20.0).min(1.0) + plate - bevel + seam)
    };
    (tint, (darkness + key.fraction()) as u8)
}

/// How far the nearest seam is, and how much darker than usual this place on its plate is.
fn plate_at(at: Vec2, grain: Grain) -> (f32, f32) {
    let bricks = |at: Vec2, size: Vec2, stagger: f32| {
        let row = (at.y / size.y).floor();
        let across = at.x / size.x + stagger * row;
        let within = Vec2::new(across - across.floor(), at.y / size.y - row);
        let key = Key::new(across.floor() as i32 as u32).child(row as i32 as u32);
        ((within.min(1.0 - within) * size).min_element(), key, within)
    };
    match grain {
        Grain::Plates => {
            let (to_seam, key, within) = bricks(at.with_x(at.x.abs()), Vec2::new(19.0, 11.0), 0.5);
            (to_seam, 0.7 * key.signed() + 0.6 - 1.2 * within.y)
        }
        Grain::Bits => {
            let (to_seam, key, _) = bricks(at, Vec2::splat(6.0), 0.0);
            (to_seam, if key.below(3) == 0 { -2.5 } else { 0.8 })
        }
        Grain::Rings => {
            let unrolled = Vec2::new(libm::atan2f(at.x.abs(), at.y) * at.length(), at.length());
            let sector = Vec2::new(at.length().max(1.0) * std::f32::consts::PI / 8.0, 10.0);
            let (to_seam, key, within) = bricks(unrolled, sector, 0.5);
            (to_seam, 0.7 * key.signed() + 0.6 - 1.2 * within.y)
        }
        Grain::Scales => {
            let slanted = Vec2::new(at.y + at.x, at.y - at.x) * std::f32::consts::FRAC_1_SQRT_2;
            let (to_seam, _, within) = bricks(slanted, Vec2::splat(8.0), 0.0);
            (to_seam, 1.3 * (within.x + within.y - 1.0))
        }
        Grain::Smooth => (f32::MAX, 0.0),
    }
}
