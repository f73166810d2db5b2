//! Swept collision, the regions that a pass can select, and portable trigonometry.

use bevy::math::{Rect, Vec2};

use super::Style;

/// The unit vector at `radians` anticlockwise from +x, with the same bits on every platform.
///
/// ```
/// assert_eq!(cachestorm::heading(0.0), bevy::math::Vec2::X);
/// ```
pub fn heading(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// A circle that moved in a straight line during this tick.
///
/// ```
/// use bevy::math::Vec2;
/// use cachestorm::{Bullet, Hitbox, Tint, Shape, Style};
///
/// // It is now 20 units past the ship, but it went through on the way.
/// let style = Style::new(Shape::Orb, Tint::Red, 2.0);
/// let bullet = Bullet::new(0, Vec2::new(20.0, 0.0), Vec2::new(40.0, 0.0), style);
/// assert!(bullet.touches(&Hitbox::still(Vec2::ZERO, 3.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox {
    /// Its centre before this tick's move.
    pub from: Vec2,
    /// Its centre now.
    pub to: Vec2,
    /// In world units.
    pub radius: f32,
}

impl Hitbox {
    /// A hitbox that did not move.
    pub const fn still(center: Vec2, radius: f32) -> Self {
        Self { from: center, to: center, radius }
    }

    /// The box that a bullet of any size must cross to touch this hitbox. Give it to the sweep,
    /// which then rejects nearly every bullet without reading its size.
    pub fn reach(&self) -> Rect {
        // One unit of slack keeps rounding in the box test from hiding a grazing hit.
        let margin = self.radius + Style::MAX_RADIUS * Style::HIT_SHARE + 1.0;
        Rect::from_corners(self.from, self.to).inflate(margin)
    }

    /// Whether the two met at any moment of their moves.
    pub fn touches(&self, other: &Self) -> bool {
        self.is_met_by(other.to, other.to - other.from, other.radius)
    }

    /// Whether it met a circle that has just moved by `velocity`, to `position`.
    #[inline]
    pub fn is_met_by(&self, position: Vec2, velocity: Vec2, radius: f32) -> bool {
        // The closest approach, in the hitbox's own frame so that both may move.
        let end = position - self.to;
        let travel = velocity - (self.to - self.from);
        let rewind = end.dot(travel) / travel.length_squared().max(f32::MIN_POSITIVE);
        let closest = end - travel * rewind.clamp(0.0, 1.0);
        let touching = self.radius + radius;
        closest.length_squared() <= touching * touching
    }
}

/// A region of the world, for a pass over the rows inside it.
///
/// ```
/// use bevy::math::Vec2;
/// use cachestorm::Zone;
///
/// let blast = Zone::Disc { center: Vec2::ZERO, radius: 5.0 };
/// assert!(blast.contains(Vec2::new(3.0, 4.0)) && !blast.contains(Vec2::new(4.0, 4.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Zone {
    /// A rectangle, edges included.
    Box(Rect),
    /// A disc, edge included.
    Disc {
        /// Its centre.
        center: Vec2,
        /// Its radius, in world units.
        radius: f32,
    },
    /// All that is within `radius` of a line segment.
    Capsule {
        /// One end of the segment.
        from: Vec2,
        /// The other end.
        to: Vec2,
        /// In world units.
        radius: f32,
    },
}

impl Zone {
    pub(super) fn bounds(&self) -> Rect {
        match *self {
            Self::Box(rect) => rect,
            Self::Disc { center, radius } => Rect::from_corners(center, center).inflate(radius),
            Self::Capsule { from, to, radius } => Rect::from_corners(from, to).inflate(radius),
        }
    }

    /// Whether `point` lies in the zone.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        match *self {
            Self::Box(rect) => rect.contains(point),
            Self::Disc { center, radius } => point.distance_squared(center) <= radius * radius,
            Self::Capsule { from, to, radius } => {
                let (offset, line) = (point - from, to - from);
                let along = offset.dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
                (offset - line * along.clamp(0.0, 1.0)).length_squared() <= radius * radius
            }
        }
    }
}
