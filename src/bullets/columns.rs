//! The columns. A `Bullet` is one row, and `BulletColumns` holds all the rows, as one `Vec` for
//! each field. Bullet number 7 is `x[7]`, `y[7]`, `vx[7]` and so on.
//!
//! A sweep reads only the first five columns, so the other three never take room in the cache.

use bytemuck::{Pod, Zeroable};

use super::{Key, Style};

/// A hostile bullet. For more columns, declare a table of your own with [`projectile!`].
///
/// ```
/// use bevy::math::Vec2;
/// use cachestorm::{Bullet, Shape, Style, Tint};
///
/// let style = Style::new(Shape::Star, Tint::Yellow, 6.0);
/// let bullet = Bullet::new(100, Vec2::ZERO, Vec2::NEG_Y, style).lasting(60);
/// assert_eq!((bullet.age(101), bullet.expires), (1, 160));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bullet {
    /// Horizontal position, in world units.
    pub x: f32,
    /// Vertical position, in world units, growing upwards.
    pub y: f32,
    /// Horizontal velocity, in units per tick.
    pub vx: f32,
    /// Vertical velocity, in units per tick.
    pub vy: f32,
    /// The last tick in which it acts. Unlike a countdown, this need not be rewritten in each tick.
    pub expires: u32,
    /// The tick in which it was spawned.
    pub born: u32,
    /// The source of its randomness.
    pub key: Key,
    /// Shape, colour and size.
    pub style: Style,
}

/// A column for each field of [`Bullet`]. They all have the same length.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the row's fields have them")]
pub struct BulletColumns {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub vx: Vec<f32>,
    pub vy: Vec<f32>,
    pub expires: Vec<u32>,
    pub born: Vec<u32>,
    pub key: Vec<Key>,
    pub style: Vec<Style>,
}

// Writes the loops over the fields, such as `push`, which pushes each field onto its own column.
__implement_row! {
    pub Bullet in BulletColumns {
        x: f32, y: f32, vx: f32, vy: f32, expires: u32, born: u32, key: Key, style: Style
    }
}

projectile! {
    /// A friendly shot: a [`Bullet`] in a table of its own, drawn faintly and below the bullets.
    pub struct Shot in ShotColumns {}
}
