//! What sweeping and drawing need of a row type: the eight columns that all of them have.

use std::ops::Range;

use bevy::math::Vec2;

use super::{Bullet, Hitbox, Key, Schema, Style, kernels::Motion, prefetch};

/// The items that the expansion of `projectile!` refers to. They are not part of the API.
pub mod macro_support {
    pub use bevy::math::Vec2;
    pub use bytemuck::{self, Pod, Zeroable};

    pub use super::{CommonColumns, MotionMut, NEVER, launch_key, take_first, touches};
    pub use crate::bullets::{kernels::Motion, schema::Column};
}

/// The `expires` tick of a projectile that has no time limit.
#[doc(hidden)]
pub const NEVER: u32 = u32::MAX;

#[inline]
#[doc(hidden)]
pub fn launch_key(now: u32, position: Vec2, velocity: Vec2) -> Key {
    let fold = |pair: Vec2| pair.x.to_bits() ^ pair.y.to_bits().rotate_left(15);
    Key::new(now).child(fold(position)).child(fold(velocity))
}

#[inline]
#[doc(hidden)]
pub fn touches(bullet: &Bullet, target: &Hitbox) -> bool {
    target.is_met_by(bullet.position(), bullet.velocity(), bullet.style.hit_radius())
}

#[inline]
#[doc(hidden)]
pub fn take_first<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    slice.split_off_mut(..len).unwrap_or_default()
}

/// The columns `x`, `y`, `vx` and `vy`, and then `expires`.
#[doc(hidden)]
pub type MotionMut<'a> = ([&'a mut [f32]; 4], &'a mut [u32]);

/// The columns that every projectile has, borrowed.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct CommonColumns<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub vx: &'a [f32],
    pub vy: &'a [f32],
    pub expires: &'a [u32],
    pub born: &'a [u32],
    pub key: &'a [Key],
    pub style: &'a [Style],
}

impl<'a> CommonColumns<'a> {
    pub(crate) fn span(&self, rows: Range<usize>) -> Self {
        Self {
            x: &self.x[rows.clone()],
            y: &self.y[rows.clone()],
            vx: &self.vx[rows.clone()],
            vy: &self.vy[rows.clone()],
            expires: &self.expires[rows.clone()],
            born: &self.born[rows.clone()],
            key: &self.key[rows.clone()],
            style: &self.style[rows],
        }
    }

    /// Every column as raw words, in the order of a `Bullet`'s fields.
    #[inline(always)]
    pub(crate) fn words(&self) -> [&'a [u32]; 8] {
        use bytemuck::cast_slice as words;
        let Self { x, y, vx, vy, expires, born, key, style } = *self;
        [words(x), words(y), words(vx), words(vy), expires, born, words(key), words(style)]
    }

    /// Starts fetching all of a row but its position.
    #[inline(always)]
    pub(crate) fn prefetch_rest(&self, row: usize) {
        self.words()[2..].iter().for_each(|column| prefetch(column, row));
    }

    /// The common columns of one row.
    #[inline(always)]
    pub(crate) fn bullet(&self, row: usize) -> Bullet {
        Bullet {
            x: self.x[row],
            y: self.y[row],
            vx: self.vx[row],
            vy: self.vy[row],
            expires: self.expires[row],
            born: self.born[row],
            key: self.key[row],
            style: self.style[row],
        }
    }
}

/// A [`Schema`] that can be swept and drawn. Use it to write one system for several tables.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Bullet, BulletPlugin, Projectile, Shot, TableCommands, Tick, Tint};
///
/// fn grey_the_old<S: Projectile>(mut table: TableCommands<S>) {
///     let now = table.now();
///     table.visit(|mut row| {
///         let bullet = row.get().as_bullet();
///         if bullet.age(now) == 300 {
///             row.set(row.get().with_style(bullet.style.with_tint(Tint::Grey)));
///         }
///     });
/// }
///
/// App::new()
///     .add_plugins(BulletPlugin::default())
///     .add_systems(Tick, (grey_the_old::<Bullet>, grey_the_old::<Shot>));
/// ```
pub trait Projectile: Schema {
    /// The fields that every projectile has.
    #[inline]
    fn as_bullet(&self) -> Bullet {
        self.common_fields()
    }

    /// A copy with another style.
    #[must_use]
    #[inline]
    fn with_style(self, style: Style) -> Self {
        self.with_common_fields(Bullet { style, ..self.as_bullet() })
    }

    /// The same row, with another source of randomness.
    #[must_use]
    #[inline]
    fn with_key(self, key: Key) -> Self {
        self.with_common_fields(Bullet { key, ..self.as_bullet() })
    }

    /// The same row, which acts in `ticks` more ticks after tick `now`, whatever its age.
    #[must_use]
    #[inline]
    fn expiring_in(self, now: u32, ticks: u32) -> Self {
        self.with_common_fields(Bullet { expires: now.saturating_add(ticks), ..self.as_bullet() })
    }

    /// A new row that is like this one, but is born in tick `now` and has no time limit. Each tick
    /// and each `index` gives it another key.
    ///
    /// ```
    /// use bevy::math::Vec2;
    /// use cachestorm::{Bullet, Projectile, Shape, Style, Tint};
    ///
    /// let style = Style::new(Shape::Orb, Tint::Red, 4.0);
    /// let parent = Bullet::new(0, Vec2::ZERO, Vec2::X, style).lasting(100);
    /// let [left, right] = [0, 1].map(|index| parent.child(100, index).lasting(30));
    /// assert!(left.expires == 130 && left.key != right.key);
    /// ```
    #[must_use]
    #[inline]
    fn child(self, now: u32, index: u32) -> Self {
        let parent = self.as_bullet();
        let key = parent.key.child(now).child(index);
        self.with_common_fields(Bullet { born: now, expires: NEVER, key, ..parent })
    }

    #[doc(hidden)]
    fn motion_mut<'a>(slices: &'a mut Self::Slices<'_>) -> MotionMut<'a>;
    #[doc(hidden)]
    fn motion(columns: &mut Self::Columns) -> Motion<'_>;
    #[doc(hidden)]
    fn common(columns: &Self::Columns) -> CommonColumns<'_>;
    #[doc(hidden)]
    fn set_velocity(columns: &mut Self::Columns, row: usize, velocity: Vec2);
}
