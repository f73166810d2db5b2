//! Measurements of interleaved stereo.

use super::super::frames;

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub(super) fn energy(samples: &[f32]) -> f64 {
    samples.iter().map(|&sample| f64::from(sample * sample)).sum()
}

pub(super) fn decibels(energy_ratio: f64) -> f64 {
    10.0 * libm::log10(energy_ratio)
}

/// In decibels relative to full scale.
pub(super) fn rms_level(samples: &[f32]) -> f64 {
    decibels(energy(samples) / samples.len() as f64)
}

pub(super) fn side(samples: &[f32], side: usize) -> Vec<f32> {
    samples.iter().skip(side).step_by(2).copied().collect()
}

/// How much louder the right is than the left, in decibels.
pub(super) fn balance(samples: &[f32]) -> f64 {
    decibels(energy(&side(samples, 1)) / energy(&side(samples, 0)))
}

/// The largest move of either channel from one frame to the next. A click is a large one.
pub(super) fn largest_jump(samples: &[f32]) -> f32 {
    samples.windows(3).fold(0.0, |jump, window| jump.max((window[2] - window[0]).abs()))
}

/// The left channel's rising zero crossings a second: a rough pitch, or a noise's brightness.
pub(super) fn crossing_rate(samples: &[f32]) -> f32 {
    let left = side(samples, 0);
    let crossings = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    (crossings * frames(1.0)) as f32 / left.len() as f32
}

/// In LUFS: the K-weighting of ITU-R BS.1770 at 44.1 kHz, without its gate.
pub(super) fn loudness(samples: &[f32]) -> f64 {
    const SHELF: [f64; 5] = [1.530_841, -2.650_980, 1.169_079, -1.663_655, 0.712_595];
    const HIGH_PASS: [f64; 5] = [1.0, -2.0, 1.0, -1.989_169_67, 0.989_199_04];
    let mut states = [[[0.0; 2]; 2]; 2];
    let mut sum = 0.0;
    for (index, &sample) in samples.iter().enumerate() {
        let mut value = f64::from(sample);
        for ([b0, b1, b2, a1, a2], state) in [SHELF, HIGH_PASS].iter().zip(&mut states[index % 2]) {
            let out = b0 * value + state[0];
            *state = [b1 * value - a1 * out + state[1], b2 * value - a2 * out];
            value = out;
        }
        sum += value * value;
    }
    decibels(2.0 * sum / samples.len() as f64) - 0.691
}

#[test]
fn the_loudness_meter_reads_a_reference_tone() {
    // By the standard, 997 Hz at -23 dB in both channels is -23 LUFS.
    let sample = |frame| 0.0708 * libm::sin(std::f64::consts::TAU * 997.0 * frame / 44_100.0);
    let tone: Vec<f32> = (0..44_100).flat_map(|it| [sample(f64::from(it)) as f32; 2]).collect();
    assert!((loudness(&tone) + 23.0).abs() < 0.1, "{}", loudness(&tone));
}
