//! Declaring a row type: the columns that everything which flies has, and the two built-in types.

use std::ops::Range;

use bevy::math::Vec2;

use super::{Hitbox, Key, Schema, Style, kernels::Motion, prefetch};

/// What `projectile!` expands to. It is no part of the API.
pub mod macro_support {
    pub use bevy::math::Vec2;
    pub use bytemuck::{self, Pod, Zeroable};

    pub use super::{CommonColumns, NEVER, launch_key, take_first, touches};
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

    /// In the order of a `Bullet`'s fields.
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
    fn as_bullet(&self) -> Bullet;
    /// The same one, with another style.
    #[must_use]
    fn with_style(self, style: Style) -> Self;

    #[doc(hidden)]
    fn moved(self) -> Self;
    #[doc(hidden)]
    fn motion(columns: &mut Self::Columns) -> Motion<'_>;
    #[doc(hidden)]
    fn common(columns: &Self::Columns) -> CommonColumns<'_>;
    #[doc(hidden)]
    fn set_velocity(columns: &mut Self::Columns, row: usize, velocity: Vec2);
}

/// Declares a row struct and the struct of its columns: the eight of a [`Bullet`], and then its own.
///
/// Add a [`TablePlugin`](crate::TablePlugin) for it. A column is plain data, four bytes wide: `f32`,
/// `u32`, `i32`, or a type of yours that is `bytemuck::Pod`, `Debug` and `PartialEq`.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::*;
///
/// projectile! {
///     /// A spell in flight.
///     struct Bolt in BoltColumns { damage: f32, owner: u32, element: u32 }
/// }
///
/// fn cast(mut bolts: TableCommands<Bolt>) {
///     let style = Style::new(Shape::Drop, Tint::Orange, 4.0);
///     bolts.spawn(Bolt { damage: 2.5, ..Bolt::new(bolts.now(), Vec2::ZERO, Vec2::X, style) });
/// }
///
/// let mut app = App::new();
/// app.add_plugins((BulletPlugin::default(), TablePlugin::<Bolt>::default()))
///     .add_systems(Tick, cast);
/// run_one_tick(app.world_mut());
/// assert_eq!(app.world().resource::<Table<Bolt>>().columns().damage, [2.5]);
/// ```
///
/// ```compile_fail
/// cachestorm::projectile! { struct Bolt in BoltColumns { damage: f64 } }
/// ```
#[macro_export]
macro_rules! projectile {
    (
        $(#[$meta:meta])*
        $vis:vis struct $row:ident in $columns:ident {
            $($(#[$own_meta:meta])* $own:ident: $kind:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[derive($crate::__macro_support::Pod, $crate::__macro_support::Zeroable)]
        #[bytemuck(crate = "::cachestorm::__macro_support::bytemuck")]
        #[repr(C)]
        $vis struct $row {
            /// Horizontal position, in world units. Hot: every sweep reads it.
            pub x: f32,
            /// Vertical position, in world units, growing upwards. Hot.
            pub y: f32,
            /// Horizontal velocity, in units per tick. Hot.
            pub vx: f32,
            /// Vertical velocity, in units per tick. Hot.
            pub vy: f32,
            /// The last tick in which it acts. Unlike a countdown, it is never rewritten. Hot.
            pub expires: u32,
            /// The tick in which it was spawned. Cold: the sweep skips it.
            pub born: u32,
            /// The source of its randomness. Cold.
            pub key: $crate::Key,
            /// Shape, colour and size. Cold.
            pub style: $crate::Style,
            $($(#[$own_meta])* pub $own: $kind,)*
        }

        #[doc = concat!("A column for each field of [`", stringify!($row), "`]. All are as long.")]
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the row's fields have them")]
        $vis struct $columns {
            pub x: Vec<f32>,
            pub y: Vec<f32>,
            pub vx: Vec<f32>,
            pub vy: Vec<f32>,
            pub expires: Vec<u32>,
            pub born: Vec<u32>,
            pub key: Vec<$crate::Key>,
            pub style: Vec<$crate::Style>,
            $(pub $own: Vec<$kind>,)*
        }

        const _: () = {
            use $crate::{Key, Schema, Style, __macro_support::Column};

            $(assert!(
                size_of::<$kind>() == 4 && align_of::<$kind>() == 4,
                concat!("the column `", stringify!($own), "` must be four bytes wide, as f32 is"),
            );)*

            #[allow(dead_code, reason = "a system takes only the columns that it needs")]
            $vis struct Slices<'a> {
                pub x: &'a mut [f32],
                pub y: &'a mut [f32],
                pub vx: &'a mut [f32],
                pub vy: &'a mut [f32],
                pub expires: &'a mut [u32],
                pub born: &'a mut [u32],
                pub key: &'a mut [Key],
                pub style: &'a mut [Style],
                $(pub $own: &'a mut [$kind],)*
            }

            impl Schema for $row {
                type Columns = $columns;
                type Slices<'a> = Slices<'a>;

                #[inline]
                fn len(all: &$columns) -> usize {
                    all.x.len()
                }

                #[inline]
                fn read(all: &$columns, row: usize) -> Self {
                    Self {
                        x: all.x[row], y: all.y[row], vx: all.vx[row], vy: all.vy[row],
                        expires: all.expires[row], born: all.born[row],
                        key: all.key[row], style: all.style[row],
                        $($own: all.$own[row],)*
                    }
                }

                #[inline]
                fn write(self, all: &mut $columns, row: usize) {
                    (all.x[row], all.y[row]) = (self.x, self.y);
                    (all.vx[row], all.vy[row]) = (self.vx, self.vy);
                    (all.expires[row], all.born[row]) = (self.expires, self.born);
                    (all.key[row], all.style[row]) = (self.key, self.style);
                    $(all.$own[row] = self.$own;)*
                }

                #[inline(always)]
                fn push(self, all: &mut $columns) {
                    all.x.push(self.x);
                    all.y.push(self.y);
                    all.vx.push(self.vx);
                    all.vy.push(self.vy);
                    all.expires.push(self.expires);
                    all.born.push(self.born);
                    all.key.push(self.key);
                    all.style.push(self.style);
                    $(all.$own.push(self.$own);)*
                }

                #[inline]
                fn extend(all: &mut $columns, rows: &[Self]) {
                    all.x.extend(rows.iter().map(|row| row.x));
                    all.y.extend(rows.iter().map(|row| row.y));
                    all.vx.extend(rows.iter().map(|row| row.vx));
                    all.vy.extend(rows.iter().map(|row| row.vy));
                    all.expires.extend(rows.iter().map(|row| row.expires));
                    all.born.extend(rows.iter().map(|row| row.born));
                    all.key.extend(rows.iter().map(|row| row.key));
                    all.style.extend(rows.iter().map(|row| row.style));
                    $(all.$own.extend(rows.iter().map(|row| row.$own));)*
                }

                #[inline]
                fn truncate(all: &mut $columns, len: usize) {
                    Self::each_mut(all).for_each(|column| column.shorten(len));
                }

                fn slices(all: &mut $columns, len: usize) -> Slices<'_> {
                    Slices {
                        x: &mut all.x[..len], y: &mut all.y[..len],
                        vx: &mut all.vx[..len], vy: &mut all.vy[..len],
                        expires: &mut all.expires[..len], born: &mut all.born[..len],
                        key: &mut all.key[..len], style: &mut all.style[..len],
                        $($own: &mut all.$own[..len],)*
                    }
                }

                fn split_off<'a>(all: &mut Self::Slices<'a>, len: usize) -> Self::Slices<'a> {
                    use $crate::__macro_support::take_first as first;
                    Slices {
                        x: first(&mut all.x, len), y: first(&mut all.y, len),
                        vx: first(&mut all.vx, len), vy: first(&mut all.vy, len),
                        expires: first(&mut all.expires, len), born: first(&mut all.born, len),
                        key: first(&mut all.key, len), style: first(&mut all.style, len),
                        $($own: first(&mut all.$own, len),)*
                    }
                }

                #[inline]
                fn each(all: &$columns) -> impl Iterator<Item = &dyn Column> + Send {
                    let $columns { x, y, vx, vy, expires, born, key, style, $($own,)* } = all;
                    [x as &dyn Column, y, vx, vy, expires, born, key, style, $($own,)*].into_iter()
                }

                #[inline]
                fn each_mut(all: &mut $columns) -> impl Iterator<Item = &mut dyn Column> + Send {
                    let $columns { x, y, vx, vy, expires, born, key, style, $($own,)* } = all;
                    let x = x as &mut dyn Column;
                    [x, y, vx, vy, expires, born, key, style, $($own,)*].into_iter()
                }
            }
        };

        #[allow(dead_code, reason = "not every table needs every helper")]
        impl $row {
            /// One that is spawned in tick `now` and has no time limit. Its own columns are zero.
            #[inline]
            pub fn new(
                now: u32,
                position: $crate::__macro_support::Vec2,
                velocity: $crate::__macro_support::Vec2,
                style: $crate::Style,
            ) -> Self {
                let mut row: Self = $crate::__macro_support::Zeroable::zeroed();
                (row.x, row.y, row.vx, row.vy) = (position.x, position.y, velocity.x, velocity.y);
                (row.born, row.expires, row.style) = (now, $crate::__macro_support::NEVER, style);
                row.key = $crate::__macro_support::launch_key(now, position, velocity);
                row
            }

            /// Limits its life: it acts in `ticks` ticks, and the last sweep despawns it.
            #[must_use]
            pub fn lasting(self, ticks: u32) -> Self {
                Self { expires: self.born.saturating_add(ticks), ..self }
            }

            /// Where it is.
            #[inline]
            pub fn position(&self) -> $crate::__macro_support::Vec2 {
                $crate::__macro_support::Vec2::new(self.x, self.y)
            }

            /// How far it moves in a tick.
            #[inline]
            pub fn velocity(&self) -> $crate::__macro_support::Vec2 {
                $crate::__macro_support::Vec2::new(self.vx, self.vy)
            }

            /// The same one, with another velocity.
            #[must_use]
            pub fn with_velocity(self, velocity: $crate::__macro_support::Vec2) -> Self {
                Self { vx: velocity.x, vy: velocity.y, ..self }
            }

            /// Its age in tick `now`. Born in tick T, it first acts in T + 1, with age 1.
            pub fn age(&self, now: u32) -> u32 {
                now.wrapping_sub(self.born)
            }

            /// Whether it met `target` anywhere along the move that the sweep has just made.
            #[inline]
            pub fn touches(&self, target: &$crate::Hitbox) -> bool {
                $crate::__macro_support::touches(&$crate::Projectile::as_bullet(self), target)
            }
        }

        impl $crate::Projectile for $row {
            #[inline]
            fn as_bullet(&self) -> $crate::Bullet {
                let Self { x, y, vx, vy, expires, born, key, style, .. } = *self;
                $crate::Bullet { x, y, vx, vy, expires, born, key, style }
            }

            #[inline]
            fn with_style(self, style: $crate::Style) -> Self {
                Self { style, ..self }
            }

            #[inline]
            fn moved(self) -> Self {
                Self { x: self.x + self.vx, y: self.y + self.vy, ..self }
            }

            fn motion(columns: &mut $columns) -> $crate::__macro_support::Motion<'_> {
                let $columns { x, y, vx, vy, expires, .. } = columns;
                $crate::__macro_support::Motion { x, y, vx, vy, expires }
            }

            fn common(columns: &$columns) -> $crate::__macro_support::CommonColumns<'_> {
                let $columns { x, y, vx, vy, expires, born, key, style, .. } = columns;
                $crate::__macro_support::CommonColumns { x, y, vx, vy, expires, born, key, style }
            }

            #[inline]
            fn set_velocity(columns: &mut $columns, row: usize, velocity: $crate::__macro_support::Vec2) {
                (columns.vx[row], columns.vy[row]) = (velocity.x, velocity.y);
            }
        }
    };
}

projectile! {
    /// A hostile bullet.
    ///
    /// These fields are all that it will ever have. For columns of your own, declare a table with
    /// [`projectile!`].
    ///
    /// ```
    /// use bevy::math::Vec2;
    /// use cachestorm::{Bullet, Shape, Style, Tint};
    ///
    /// let style = Style::new(Shape::Star, Tint::Yellow, 6.0);
    /// let bullet = Bullet::new(100, Vec2::ZERO, Vec2::NEG_Y, style).lasting(60);
    /// assert_eq!((bullet.age(101), bullet.expires), (1, 160));
    /// ```
    pub struct Bullet in BulletColumns {}
}

projectile! {
    /// A friendly shot: a [`Bullet`] in a table of its own, drawn faintly and below the bullets.
    pub struct Shot in ShotColumns {}
}
