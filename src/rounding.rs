//! Rounding that vectorises on every target, which neither `round` nor a cast does.

/// 1.5 × 2²³. A sum with this has no room for a fraction, so its low bits are the nearest whole
/// number. That holds for magnitudes up to 2²².
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// How far `value` is from the nearest whole number, from -0.5 to 0.5.
#[inline(always)]
pub(crate) fn remainder(value: f32) -> f32 {
    value - (value + ROUNDER - ROUNDER)
}
