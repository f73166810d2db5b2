//! The unit of sound: one sample for each speaker.

/// Frames per second.
pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// One sample for the left speaker and one for the right.
pub(super) type Frame = [f32; 2];

pub(super) const SILENCE: Frame = [0.0; 2];

/// The length of one frame, in seconds.
pub(super) const FRAME_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;

/// The number of whole frames in a span of time.
pub(super) const fn frames(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}
