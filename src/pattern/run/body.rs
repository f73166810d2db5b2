//! The motion that a script steers.

use std::f64::consts::PI;

const RADIANS_PER_DEGREE: f64 = PI / 180.0;

/// An emitter or a bullet, in BulletML's coordinates: y points down.
///
/// Scripts compute in `f64`, as libBulletML does. Which way a half turn goes can depend on
/// the last bit of a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    /// Scripts only read this. The game moves it.
    pub(crate) position: [f32; 2],
    /// Degrees clockwise from up. A gradual change can take it outside 0 to 360.
    pub(crate) direction: f64,
    /// Units per tick along `direction`.
    pub(crate) speed: f64,
    /// Units per tick on top of that, which only `<accel>` changes.
    pub(crate) drift: [f64; 2],
}

impl Body {
    pub(crate) fn new(position: [f32; 2], direction: f64, speed: f64) -> Self {
        Self { position, direction, speed, drift: [0.0; 2] }
    }

    /// How far the body moves in one tick.
    #[inline]
    pub(crate) fn velocity(&self) -> [f32; 2] {
        // Within a few turns of zero, the cheaper `f32` sine is precise enough.
        let degrees = if self.direction.abs() <= 1080.0 {
            self.direction
        } else {
            libm::fmod(self.direction, 360.0)
        };
        let radians = degrees * RADIANS_PER_DEGREE;
        let (sine, cosine) = libm::sincosf(radians as f32);
        [
            (self.drift[0] + f64::from(sine) * self.speed) as f32,
            (self.drift[1] - f64::from(cosine) * self.speed) as f32,
        ]
    }

    /// The direction from here to `target`, from -180 to 180.
    pub(super) fn direction_to(&self, target: [f32; 2]) -> f64 {
        let right = f64::from(target[0]) - f64::from(self.position[0]);
        let up = f64::from(self.position[1]) - f64::from(target[1]);
        libm::atan2(right, up) / RADIANS_PER_DEGREE
    }
}
