//! `projectile!`, which writes for a row type of your own what `columns.rs` spells out for `Bullet`.

/// Declares a row struct and the struct of its columns: the eight of a [`Bullet`](crate::Bullet), and
/// then its own.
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
            $($(#[$own_meta:meta])* $own_vis:vis $own:ident: $kind:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        ///
        /// Its first eight fields are those of a `Bullet`.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[derive($crate::__macro_support::Pod, $crate::__macro_support::Zeroable)]
        #[bytemuck(crate = "::cachestorm::__macro_support::bytemuck")]
        #[repr(C)]
        #[allow(missing_docs, reason = "the fields of `Bullet` have them")]
        $vis struct $row {
            pub x: f32,
            pub y: f32,
            pub vx: f32,
            pub vy: f32,
            pub expires: u32,
            pub born: u32,
            pub key: $crate::Key,
            pub style: $crate::Style,
            $($(#[$own_meta])* pub $own: $kind,)*
        }

        #[doc = concat!("A column for each field of [`", stringify!($row), "`], all of one length.")]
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

        $(const _: () = assert!(
            size_of::<$kind>() == 4 && align_of::<$kind>() == 4,
            concat!("the column `", stringify!($own), "` must be four bytes wide, as f32 is"),
        );)*

        $crate::__implement_row! {
            $vis $row in $columns {
                x: f32, y: f32, vx: f32, vy: f32, expires: u32, born: u32,
                key: $crate::Key, style: $crate::Style $(, $own: $kind)*
            }
        }
    };
}

/// Given every field of a row type, writes the code that does the same thing to each column.
#[doc(hidden)]
#[macro_export]
macro_rules! __implement_row {
    ($vis:vis $row:ident in $columns:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        const _: () = {
            use $crate::__macro_support::{Column, take_first};

            #[allow(dead_code, reason = "a system takes only the columns that it needs")]
            $vis struct Slices<'a> {
                $(pub $field: &'a mut [$kind],)*
            }

            impl $crate::Schema for $row {
                type Columns = $columns;
                type Slices<'a> = Slices<'a>;

                #[inline(always)]
                fn common_fields(&self) -> $crate::Bullet {
                    let Self { x, y, vx, vy, expires, born, key, style, .. } = *self;
                    $crate::Bullet { x, y, vx, vy, expires, born, key, style }
                }

                #[inline(always)]
                fn with_common_fields(mut self, it: $crate::Bullet) -> Self {
                    (self.x, self.y, self.vx, self.vy) = (it.x, it.y, it.vx, it.vy);
                    (self.expires, self.born) = (it.expires, it.born);
                    (self.key, self.style) = (it.key, it.style);
                    self
                }

                #[inline]
                fn len(all: &$columns) -> usize {
                    all.x.len()
                }

                #[inline]
                fn read(all: &$columns, row: usize) -> Self {
                    Self { $($field: all.$field[row],)* }
                }

                #[inline]
                fn write(self, all: &mut $columns, row: usize) {
                    $(all.$field[row] = self.$field;)*
                }

                #[inline(always)]
                fn push(self, all: &mut $columns) {
                    $(all.$field.push(self.$field);)*
                }

                #[inline]
                fn extend(all: &mut $columns, rows: &[Self]) {
                    $(all.$field.extend(rows.iter().map(|row| row.$field));)*
                }

                #[inline]
                fn truncate(all: &mut $columns, len: usize) {
                    $(all.$field.truncate(len);)*
                }

                fn slices(all: &mut $columns, len: usize) -> Slices<'_> {
                    Slices { $($field: &mut all.$field[..len],)* }
                }

                fn split_off<'a>(all: &mut Self::Slices<'a>, len: usize) -> Self::Slices<'a> {
                    Slices { $($field: take_first(&mut all.$field, len),)* }
                }

                #[inline]
                fn each(all: &$columns) -> impl Iterator<Item = &dyn Column> + Send {
                    [$(&all.$field as &dyn Column,)*].into_iter()
                }

                #[inline]
                fn each_mut(all: &mut $columns) -> impl Iterator<Item = &mut dyn Column> + Send {
                    [$(&mut all.$field as &mut dyn Column,)*].into_iter()
                }
            }
        };

        #[allow(dead_code, reason = "not every table needs every helper")]
        impl $row {
            /// A row spawned in tick `now`, with no time limit. Any extra columns are zero.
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

            /// Limits its whole life to `ticks` ticks, counted from its birth. For a row that is
            /// not new, use `Projectile::expiring_in` or `Projectile::child`.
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

            /// A copy with another velocity.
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
            #[inline(always)]
            fn motion_mut<'a>(all: &'a mut Self::Slices<'_>) -> $crate::__macro_support::MotionMut<'a> {
                ([all.x, all.y, all.vx, all.vy], all.expires)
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
