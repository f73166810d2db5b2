//! How a projectile looks, packed into one word.

use bytemuck::{Pod, Zeroable};

macro_rules! named_enum {
    ($(#[$meta:meta])* $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $variant,)+
        }

        impl $kind {
            pub(crate) const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

named_enum! {
    /// The outline of a projectile. It is turned along the flight.
    Shape {
        /// A disc.
        Orb = "orb",
        /// A hollow circle.
        Ring = "ring",
        /// A narrow ellipse.
        Rice = "rice",
        /// A rhombus.
        Diamond = "diamond",
        /// A spinning four-pointed star.
        Star = "star",
        /// An arrowhead.
        Arrow = "arrow",
        /// A teardrop, round end first.
        Drop = "drop",
        /// A square.
        Square = "square",
        /// A long, thin spike.
        Needle = "needle",
        /// A spinning plus sign.
        Cross = "cross",
        /// A piece of a [`Laser`](crate::Laser): a short bar with open ends.
        Bar = "bar",
    }
}

named_enum! {
    /// A slot in the [`Palette`](crate::Palette).
    #[cfg_attr(feature = "game", derive(serde::Deserialize))]
    Tint {
        /// By default, red.
        Red = "red",
        /// By default, orange.
        Orange = "orange",
        /// By default, yellow.
        Yellow = "yellow",
        /// By default, lime.
        Lime = "lime",
        /// By default, green.
        Green = "green",
        /// By default, cyan.
        Cyan = "cyan",
        /// By default, blue.
        Blue = "blue",
        /// By default, violet.
        Violet = "violet",
        /// By default, magenta.
        Magenta = "magenta",
        /// By default, pink.
        Pink = "pink",
        /// By default, white.
        White = "white",
        /// By default, grey.
        Grey = "grey",
    }
}

/// Shape, colour, radius and a free tag, a byte each.
///
/// ```
/// use cachestorm::{Tint, Shape, Style};
///
/// let style = Style::new(Shape::Rice, Tint::Pink, 5.0).with_tag(3);
/// assert_eq!((style.shape(), style.radius(), style.tag()), (Shape::Rice, 5.0, 3));
/// assert_eq!(style.with_tint(Tint::Red), Style::new(Shape::Rice, Tint::Red, 5.0).with_tag(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Style(u32);

impl Style {
    /// The largest radius, in world units.
    pub const MAX_RADIUS: f32 = 63.75;
    /// The share of the drawn radius that collides, so that near misses look like misses.
    pub(crate) const HIT_SHARE: f32 = 0.5;
    /// These three flags are the top three bits of the colour's byte.
    const SPRITE: u32 = 0x8000;
    const UNTINTED: u32 = 0x4000;
    const HIGHLIGHTED: u32 = 0x2000;
    /// Set if the radius that was asked for was over the limit. `new` is `const`, and cannot log it.
    const CUT_DOWN: u32 = 0x1000;
    /// The top half of the shape's byte, unless that holds a sprite's cell.
    const DIMMING: u32 = 0xf0;

    /// `radius` is in world units. It is kept to the nearest quarter, up to [`Self::MAX_RADIUS`].
    /// A table that is given a row with a larger one logs a warning.
    pub const fn new(shape: Shape, tint: Tint, radius: f32) -> Self {
        let quarters = (radius * 4.0 + 0.5) as u8;
        let cut_down = if radius > Self::MAX_RADIUS + 0.25 { Self::CUT_DOWN } else { 0 };
        Self(u32::from_le_bytes([shape as u8, tint as u8, quarters, 0]) | cut_down)
    }

    #[inline(always)]
    pub(crate) const fn is_cut_down(self) -> bool {
        self.0 & Self::CUT_DOWN != 0
    }

    /// A piece of a laser that has this colour and radius.
    pub(crate) const fn as_bar(self) -> Self {
        Self(Self::new(Shape::Bar, self.tint(), self.radius()).0 | self.0 & Self::CUT_DOWN)
    }

    #[inline(always)]
    pub(crate) const fn is_bar(self) -> bool {
        self.0 & (Self::SPRITE | 0x0f) == Shape::Bar as u32
    }

    /// Cell `cell` of the table's [`image`](super::Appearance::image), in its own colours.
    ///
    /// [`with_tint`](Self::with_tint) multiplies those colours. A style with a shape uses the cell
    /// that has the shape's number, tinted.
    pub const fn sprite(cell: u8, radius: f32) -> Self {
        Self(
            Self::new(Shape::Orb, Tint::White, radius).0
                | Self::SPRITE
                | Self::UNTINTED
                | cell as u32,
        )
    }

    /// The same look with a tag, which means whatever your game wants it to.
    #[must_use]
    pub const fn with_tag(self, tag: u8) -> Self {
        Self(self.0 & 0x00ff_ffff | (tag as u32) << 24)
    }

    /// The same shape, size and tag, in another colour.
    #[must_use]
    pub const fn with_tint(self, tint: Tint) -> Self {
        Self(
            self.0 & (0xffff_00ff | Self::SPRITE | Self::HIGHLIGHTED | Self::CUT_DOWN)
                | (tint as u32) << 8,
        )
    }

    /// The same shape, with or without a yellow ring around it. A sprite shows none.
    #[must_use]
    pub const fn with_highlight(self, is_on: bool) -> Self {
        Self(self.0 & !Self::HIGHLIGHTED | if is_on { Self::HIGHLIGHTED } else { 0 })
    }

    /// Whether the style has the yellow ring of [`with_highlight`](Self::with_highlight).
    pub const fn is_highlighted(self) -> bool {
        self.0 & Self::HIGHLIGHTED != 0
    }

    /// The same shape, darker by up to 15 sixteenths, and as opaque. A sprite stays as it is.
    #[must_use]
    pub const fn dimmed(self, sixteenths: u8) -> Self {
        let steps = if sixteenths > 15 { 15 } else { sixteenths as u32 };
        if self.0 & Self::SPRITE != 0 { self } else { Self(self.0 & !Self::DIMMING | steps << 4) }
    }

    /// The outline.
    pub const fn shape(self) -> Shape {
        Shape::ALL[(self.byte(0) & 0x0f) as usize % Shape::ALL.len()]
    }

    /// The colour.
    pub const fn tint(self) -> Tint {
        Tint::ALL[(self.byte(1) & 0x0f) as usize % Tint::ALL.len()]
    }

    /// The drawn radius, in world units.
    #[inline]
    pub const fn radius(self) -> f32 {
        self.quarters() as f32 / 4.0
    }

    /// The radius as it is kept, in quarters of a unit.
    #[inline(always)]
    pub(crate) const fn quarters(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The tint and the dimming as they are kept, each under 16, for a lookup with no branch.
    #[inline(always)]
    pub(crate) const fn tint_and_dimming(self) -> (u32, u32) {
        (self.0 >> 8 & 15, self.0 >> 4 & 15)
    }

    /// In a table with its own image, which cell it shows.
    #[inline(always)]
    pub(crate) const fn cell(self) -> u8 {
        if self.0 & Self::SPRITE != 0 { self.byte(0) } else { self.byte(0) & 0x0f }
    }

    pub(crate) const fn is_tinted(self) -> bool {
        self.0 & Self::UNTINTED == 0
    }

    /// The radius that collides: half the drawn one, and less for a needle, which is thin.
    #[inline]
    pub const fn hit_radius(self) -> f32 {
        let thin = self.0 & (Self::SPRITE | 0x0f) == Shape::Needle as u32;
        self.radius() * Self::HIT_SHARE * if thin { 0.5 } else { 1.0 }
    }

    /// The tag, 0 unless one was set.
    pub const fn tag(self) -> u8 {
        self.byte(3)
    }

    const fn byte(self, index: usize) -> u8 {
        self.0.to_le_bytes()[index]
    }
}
