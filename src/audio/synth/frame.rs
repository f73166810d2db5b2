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

/// Frames computed at a time: 0.7 ms. Envelopes, pitches and filters move once a block, which
/// leaves short plain loops over the samples.
pub(super) const BLOCK: usize = 32;
pub(super) const BLOCK_SECONDS: f32 = BLOCK as f32 * FRAME_SECONDS;

pub(super) type Block = [f32; BLOCK];

/// A block for the left speaker and one for the right.
pub(super) type Stereo = [Block; 2];

/// Ends a dying tail, which would otherwise sink into subnormal numbers, and those are slow.
pub(super) fn flush(sample: f32) -> f32 {
    if sample.abs() < 1e-7 { 0.0 } else { sample }
}
